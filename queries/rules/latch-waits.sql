-- Tasks wait for one another inside the queue manager.
--
-- Each task record counts for its worst class. The totals are asked first, to spare a pass over
-- every task. A wait that cannot be true is left to impossible-latch-waits.
--
-- severity   note
-- threshold  wait_us 5000 One task record's wait in one latch class, in microseconds; more trips
--            it. [WSC SMF skills workshop, for class 11]
-- by         15m
-- report     latches --by hour
-- plot       wait_us
-- advice     Act on the class: for 11 or 24, spread the work over more queues; for 12, 16 or 19,
--            look at the buffer pool and page set; for 15, keep shared queues open; for 21 or 23,
--            look at the log; for 31, at gets with no index.
SELECT qsg, qmgr, 'latch class ' || latch_class AS object,
       min(stamp) AS stamp, max(stamp) AS last_stamp, min(covers_from) AS began,
       max(wait_us) / 1000 AS size, sum(wait_us) AS extra_wait_us,
       printf('%s showed over %g ms of waiting, the worst %.1f ms',
              counted(count(*), 'task record'), :wait_us / 1000, max(wait_us) / 1000) AS evidence
FROM (SELECT period, qsg, qmgr, stamp, covers_from, covers_to,
             MAX_LATCH_WAIT_ID AS latch_class, MAX_LATCH_WAIT_TIME_US AS wait_us
      FROM (SELECT 1 FROM selected_tasks WHERE MAX_LATCH_WAIT_TIME_US > :wait_us LIMIT 1)
      CROSS JOIN selected_wtas)
WHERE wait_us > :wait_us AND wait_us <= 1e6 * :impossible_latch_waits_wait_secs
  AND (covers_to = covers_from
       OR wait_us / 1e6 <= strftime('%s', covers_to) - strftime('%s', covers_from) + 1)
GROUP BY period, qsg, qmgr, latch_class;
