-- Task records give a queue a count below zero, or a time on queue that cannot be true.
--
-- A negative time reads as more than ten years. A task's mean cannot be well above its longest.
--
-- severity   suspect
-- by         15m
-- report     queue-summary queue --by 15m
-- advice     The rules and time-on-queue leave these figures out, and judge the rest. For times,
--            check that the clocks of the putting and getting systems agree. For counts, check how
--            the dump was transferred.
SELECT qsg, group_concat(DISTINCT qmgr) AS qmgr, structure, queue, queue AS object,
       min(stamp) AS stamp, max(last_stamp) AS last_stamp, min(covers_from) AS began,
       iif(min(least) < 0, NULL, 'time-on-queue queue --by 15m --wide') AS report,
       sum(ROW_COUNT) AS size,
       iif(min(least) < 0, printf('%,d messages are said to have been put or got', min(least)),
           printf('A time on the queue is given as %s',
                  time_span(max(max(MAX_TIME_ON_QUEUE_US, mean_us))))) AS evidence
FROM (SELECT period, qsg, qmgr, structure, queue, stamp, last_stamp, covers_from, ROW_COUNT,
             MAX_TIME_ON_QUEUE_US, min(TOTAL_VALID_GETS, TOTAL_VALID_PUTS) AS least,
             TOTAL_TIME_ON_QUEUE_US / max(TOTAL_VALID_GETS, coalesce(GET_VALID, 0), 1) AS mean_us
      FROM selected_queues)
WHERE least < 0 OR MAX_TIME_ON_QUEUE_US > 3e14 OR mean_us > MAX_TIME_ON_QUEUE_US + 3600e6
GROUP BY period, qsg, structure, queue, iif(structure <> '' AND qsg <> '', '', qmgr);
