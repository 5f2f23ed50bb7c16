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
SELECT period, qsg, qmgr, 'log copy ' || log_copy AS object, began,
       first_seen AS stamp, last_seen AS last_stamp, mean_single_page_us / 1000 AS size,
       single_page_us - :mean_us * single_page_writes AS extra_wait_us, 'QJST' AS counted_in,
       printf('%s a write, over %,d single-page writes', time_span(mean_single_page_us),
              single_page_writes) AS evidence
FROM log_copy_figures
WHERE (single_page_writes >= :min_writes OR single_page_us >= 1000 * :min_elapsed_ms)
  AND mean_single_page_us > :mean_us AND single_page_us <= 1e6 * (span_secs + 60);
