-- Log writes are slow, and every persistent commit waits for one.
--
-- severity   warning
-- threshold  mean_us 2000 Mean time of a single-page write, in microseconds; more trips it. [ours]
-- threshold  min_writes 1000 Fewest such writes in an interval. [ours]
-- threshold  min_elapsed_ms 2000 Time of those writes that passes that floor too. [ours]
-- needs      SELECT DISTINCT qmgr FROM selected_qjst WHERE IO_COUNT_1_1 IS NOT NULL
-- empty      No log statistics of a release that times writes
-- report     log-latency --by interval
-- plot       mean_single_page_us mean_us
-- advice     Review where the active logs are placed and how they are mirrored. zHyperWrite
--            shortens mirrored writes.
SELECT qsg, qmgr, 'log copy ' || copy AS object, stamp, secs, covers_from AS began,
       time_us / writes / 1000 AS size, time_us - :mean_us * writes AS extra_wait_us,
       printf('%s a write, over %,d single-page writes', time_span(time_us / writes), writes)
         AS evidence,
       'QJST' AS counted_in
FROM (SELECT qsg, qmgr, stamp, secs, covers_from, column1 AS copy,
             iif(column1 = 1, IO_COUNT_1_1, IO_COUNT_2_1) AS writes,
             iif(column1 = 1, IO_TOTAL_TIME_1_1_US, IO_TOTAL_TIME_2_1_US) AS time_us
      FROM selected_qjst, (VALUES (1), (2)))
WHERE (writes >= :min_writes OR time_us >= 1000 * :min_elapsed_ms)
  AND time_us / writes > :mean_us AND time_us <= 1e6 * (secs + 60);
