-- Tasks wait for one another inside the queue manager.
--
-- Each task record counts for its worst class. The totals are asked first, to spare a pass over
-- every task. A wait that cannot be true is left to impossible-latch-waits. MQ repeats a task's
-- worst wait in its later records, so no wait counts for more than its class's total.
--
-- severity   note
-- adds       up
-- threshold  wait_us 5000 One task record's wait in one latch class, in microseconds; more trips
--            it. [WSC SMF skills workshop, for class 11]
-- by         15m
-- report     latches --by 15m
-- plot       wait_us
-- advice     Find the applications in the latches report, and spread their work over more queues,
--            pools or queue managers.
SELECT qsg, qmgr, 'latch class ' || latch_class AS object,
       min(stamp) AS stamp, max(stamp) AS last_stamp, min(covers_from) AS began,
       max(wait_us) / 1000 AS size, sum(wait_us) AS extra_wait_us,
       printf('%s showed over %s of waiting, the worst %s',
              counted(count(*), 'task record'), time_span(:wait_us), time_span(max(wait_us)))
         AS evidence,
       CASE WHEN latch_class IN (11, 24) THEN 'Spread the work of the busiest queue over several.'
            WHEN latch_class IN (12, 16, 19)
              THEN 'Spread busy queues over more buffer pools and page sets.'
            WHEN latch_class = 15 THEN 'Keep shared queues open.'
            WHEN latch_class IN (21, 23) THEN 'Check that the log disks keep up.'
            WHEN latch_class = 31 THEN 'Look in index-candidates for gets that search a queue.'
       END AS advice
FROM (SELECT period, qsg, qmgr, stamp, covers_from, covers_to, latch_class,
             min(wait_us, MAX_LATCH_WAIT_TIME_US) AS wait_us
      FROM (SELECT 1 FROM selected_tasks WHERE MAX_LATCH_WAIT_TIME_US > :wait_us LIMIT 1)
      CROSS JOIN selected_wtas_latches
      WHERE MAX_LATCH_WAIT_TIME_US > :wait_us AND latch_class = MAX_LATCH_WAIT_ID)
WHERE wait_us > :wait_us AND wait_us <= 1e6 * :impossible_latch_waits_wait_secs
  AND (covers_to = covers_from
       OR wait_us / 1e6 <= strftime('%s', covers_to) - strftime('%s', covers_from) + 1)
GROUP BY period, qsg, qmgr, latch_class;
