-- Task records give latch waits that are too long to be true.
--
-- severity   suspect
-- adds       up
-- threshold  wait_secs 3600 One task record's wait in one latch class; more cannot be true, nor can
--            a wait that outlasts the record's own interval. [ours]
-- by         15m
-- report     latches
-- plot       suspect_waits
-- advice     Disregard these latch times; the other task records are still judged. MQ 10's totals
--            in the wrong half of their field are corrected on loading, so this is something else:
--            check how the dump was transferred.
SELECT qsg, qmgr, 'task records' AS object, min(stamp) AS stamp, max(last_stamp) AS last_stamp,
       min(covers_from) AS began,
       max(MAX_LATCH_WAIT_TIME_US) / 1e6 AS size,
       printf('One task is said to have waited %s for latches',
              time_span(max(MAX_LATCH_WAIT_TIME_US))) AS evidence
FROM selected_tasks
WHERE MAX_LATCH_WAIT_TIME_US > 1e6 * :wait_secs
   OR (MAX_LATCH_WAIT_TIME_US > 1e6 AND covers_to > covers_from
       AND MAX_LATCH_WAIT_TIME_US / 1e6
           > strftime('%s', covers_to) - strftime('%s', covers_from) + 1)
GROUP BY period, qsg, qmgr;
