-- Page sets. One with no pages is not in use, and is left out.
SELECT
  -- max level: The page set's greatest size.
  TOTAL_PAGES / 256.0 AS size_mb,
  -- max level: Most of the page set in use at the end of any interval.
  -- decimals 4
  -- limit size_mb
  -- resource page set, MB, pageset
  -- judged-by page-set-space
  (TOTAL_PAGES - UNUSED_PAGES) / 256.0 AS peak_used_mb,
  -- max level: Largest share of the page set in use at the end of any interval.
  100.0 * peak_used_mb / size_mb AS peak_used_pct,
  -- max label: The page set's buffer pool; if that changed, the highest.
  pool AS any_pool,
  -- max level: Times that the page set has been extended: the highest figure recorded.
  EXPANSIONS AS expansions,
  -- max step: 1 if it expanded.
  EXPAND = 'Yes' AS has_expanded,
  -- sum failure: Times that the page set was found full, which fails puts.
  -- judged-by page-set-space
  FULL_COUNT AS times_full,

  -- sum volume: Read I/Os from the page set.
  PAGES_READ_IO AS reads,
  -- sum volume: Time of the read I/Os from the page set.
  PAGES_READ_IO_TIME_US AS read_us,
  -- sum volume: Write I/Os to the page set in the background.
  PAGE_WRITE_IO AS deferred_writes,
  -- sum volume: Time of the background writes to the page set.
  PAGE_WRITE_IO_TIME_US AS deferred_write_us,
  -- sum volume: Page writes that a task waited for.
  IMW_PAGES_IO AS sync_writes,
  -- sum volume: Time of the page writes that a task waited for.
  IMW_PAGES_IO_TIME_US AS sync_write_us
FROM selected_qis1 WHERE TOTAL_PAGES > 0;

SELECT
  -- ratio cost: Mean time of a read I/O from the page set.
  -- judge of pageset bound 20000 least 3000 [ours]
  -- advice Have the page set's volumes checked in RMF's device report, with their mirroring. A
  --     larger buffer pool makes fewer I/Os.
  -- report page-sets pageset
  read_us / reads AS mean_read_us,
  -- ratio cost: Mean time of a background write to the page set.
  -- judge likewise bound 50000 least 8000 [ours]
  deferred_write_us / deferred_writes AS mean_deferred_write_us,
  -- ratio cost: Mean time of a page write that a task waited for.
  -- judge likewise bound 20000 least 3000 [ours]
  sync_write_us / sync_writes AS mean_sync_write_us
FROM totals;
