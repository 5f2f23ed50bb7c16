-- The writes to each copy of the log.
SELECT
  -- key Copy of the log: 1 or 2.
  1 AS log_copy,
  -- sum volume: Log writes of one page.
  IO_COUNT_1_1 AS single_page_writes,
  -- sum volume: Log writes of several pages.
  IO_COUNT_1_2 AS multiple_page_writes,
  -- sum volume: Write I/Os to the log; each copy counts.
  single_page_writes + multiple_page_writes AS writes,
  -- sum step: Pages written.
  IO_CI_1_1 + IO_CI_1_2 AS pages,
  -- sum step: Time of the writes of one page.
  IO_TOTAL_TIME_1_1_US AS single_page_us,
  -- sum step: Time of the writes of several pages.
  IO_TOTAL_TIME_1_2_US AS multiple_page_us,
  -- max level: Slowest log write of one page.
  1.0 * substr(SLOWEST_WRITE_1_1, 1, 16) AS max_single_page_us,
  -- max level: Slowest log write of several pages.
  1.0 * substr(SLOWEST_WRITE_1_2, 1, 16) AS max_multiple_page_us,
  -- max step: The slowest write: 16 digits of microseconds, then its log.
  max(coalesce(SLOWEST_WRITE_1_1, ''), coalesce(SLOWEST_WRITE_1_2, '')) AS slowest_write
FROM selected_qjst;

SELECT 2 AS log_copy, IO_COUNT_2_1 AS single_page_writes, IO_COUNT_2_2 AS multiple_page_writes,
  single_page_writes + multiple_page_writes AS writes, IO_CI_2_1 + IO_CI_2_2 AS pages,
  IO_TOTAL_TIME_2_1_US AS single_page_us, IO_TOTAL_TIME_2_2_US AS multiple_page_us,
  1.0 * substr(SLOWEST_WRITE_2_1, 1, 16) AS max_single_page_us,
  1.0 * substr(SLOWEST_WRITE_2_2, 1, 16) AS max_multiple_page_us,
  max(coalesce(SLOWEST_WRITE_2_1, ''), coalesce(SLOWEST_WRITE_2_2, '')) AS slowest_write
FROM selected_qjst;

SELECT
  -- ratio cost: Mean time of a log write of one page.
  -- judge of log_copy called log_copy_% bound 10000 least 1000 [ours]
  -- advice Have the disks of the active logs checked, with their mirroring and what shares them.
  -- report log-latency
  -- symptom-of slow-log-writes
  single_page_us / single_page_writes AS mean_single_page_us,
  -- ratio cost: Mean time of a log write of several pages.
  -- judge likewise bound 20000 least 3000 [ours]
  multiple_page_us / multiple_page_writes AS mean_multiple_page_us,
  -- ratio level: Mean size of a log write, in 4 KB pages.
  pages / writes AS pages_per_write,
  -- formula label: The log data set that took the slowest write.
  substr(nullif(slowest_write, ''), 17) AS slowest_log
FROM totals;
