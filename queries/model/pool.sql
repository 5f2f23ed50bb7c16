-- Buffer pools. One with no buffers is not in use, and is left out.
SELECT
  -- max level: A buffer pool's greatest size, in 4 KB buffers.
  BUFFER_COUNT AS buffers,
  -- last step: Its size in the last record.
  BUFFER_COUNT AS final_buffers,
  -- max level: Most buffers of a pool in use in any interval.
  -- limit buffers
  -- resource buffer pool, buffers, pool
  -- judged-by pool-nearly-full
  BUFFER_COUNT - LOWEST_STEALABLE AS peak_used_buffers,
  -- max level: Largest share of a buffer pool in use in any interval.
  100.0 * peak_used_buffers / BUFFER_COUNT AS peak_used_pct,
  -- min level: Fewest free buffers of a pool in any interval.
  LOWEST_STEALABLE AS lowest_free_buffers,
  -- max label: Whether the pool is Above or Below the 2 GB bar; Below if it was both.
  LOC AS location,
  -- max label: Whether the pool is Fixed in real storage or Paged; Paged if it was both.
  FIX AS page_class,

  -- sum failure: Times that a buffer pool reached 85% used.
  -- judged-by pool-deferred-writes
  DEFER_WRITE_THOLD_REACHED AS deferred_write_hits,
  -- sum failure: Times that a buffer pool reached 95% used.
  -- judged-by pool-sync-writes
  SYNC_WRITE_THOLD_REACHED AS sync_write_hits,
  -- sum failure: Times that a task was suspended because no buffer was free.
  -- judged-by pool-exhausted
  SUSPEND_NO_BUFFERS AS suspends,

  -- sum volume: Read I/Os from page sets.
  DASD_READ AS reads,
  -- sum volume: Write I/Os to page sets.
  DASD_WRITE AS writes,
  -- sum volume: Page writes that a task waited for.
  SYNC_WRITES AS sync_writes,
  -- sum volume: Pages written to page sets.
  PAGES_WRITTEN AS pages_written,
  -- sum volume: Requests to a buffer pool for an existing page.
  GETP_OLD_REQUESTS AS old_page_requests,
  -- sum volume: Requests to a buffer pool for an empty page.
  GETP_NEW_REQUESTS AS new_page_requests,
  -- sum volume: Requests for a page that was not in the pool.
  BUFFER_STEALS AS steals,
  -- sum volume: Buffer steals during which the hash chain changed.
  BUFFER_STEALS_HASH_CHANGES AS hash_changes
FROM selected_qpst WHERE BUFFER_COUNT > 0;

SELECT
  -- ratio volume: Page set reads and writes per second.
  (reads + writes) / covered_secs AS ios_per_sec,
  -- ratio level: Read I/Os per page written; near 1, all that is written is read back.
  reads / pages_written AS reads_per_page_written,
  -- ratio level: Requests for old pages for each new one.
  old_page_requests / new_page_requests AS old_per_new_page,
  -- ratio level: Hash chain changes as a share of buffer steals.
  100 * hash_changes / steals AS hash_change_pct
FROM totals;
