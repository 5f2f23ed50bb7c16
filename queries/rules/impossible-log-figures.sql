-- Log statistics give fewer checkpoints than none, or writes that outlast their interval.
--
-- A write may run on from the interval before, so a minute is allowed for that.
--
-- severity   suspect
-- adds       up
-- report     log --by interval --wide
-- advice     The rules leave these figures out, and judge the other intervals. If it goes on, check
--            how the dump was transferred.
SELECT qsg, qmgr, 'log' AS object, stamp, secs, covers_from AS began,
       1 AS size,
       iif(CHECKPOINTS < 0, printf('%,d checkpoints are said to have been taken', CHECKPOINTS),
           printf('Writes are said to have taken %s of an interval of %s',
                  time_span(1e6 * write_secs), time_span(1e6 * secs))) AS evidence
FROM (SELECT qsg, qmgr, stamp, secs, covers_from, CHECKPOINTS,
             max(IO_TOTAL_TIME_1_1_US, IO_TOTAL_TIME_2_1_US) / 1e6 AS write_secs
      FROM selected_qjst)
WHERE CHECKPOINTS < 0 OR write_secs > secs + 60;
