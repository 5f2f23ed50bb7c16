-- A buffer pool keeps coming close to the level at which it spills to disk.
--
-- severity   warning
-- threshold  used_pct 80 Peak share of buffers in use; this or more counts. [WSC Wildfire workshop]
-- threshold  intervals 3 Fewest such intervals. [ours]
-- precedes   pool-exhausted pool-sync-writes pool-deferred-writes
-- report     buffer-pools pool --by interval
-- plot       peak_used_pct used_pct
-- advice     Add buffers (ALTER BUFFPOOL) before the pool reaches 85% and starts to write pages
--            out.
SELECT * FROM (
  SELECT period, qsg, qmgr, pool, 'buffer pool ' || pool AS object, began,
         first_seen AS stamp, last_seen AS last_stamp, peak_used_pct AS size,
         printf('%.1f%% of its %,d buffers in use', peak_used_pct, buffers) AS evidence,
         count(*) OVER (PARTITION BY qsg, qmgr, pool) AS intervals
  FROM pool_figures
  WHERE lowest_free_buffers >= 0 AND peak_used_pct >= :used_pct)
WHERE intervals >= :intervals;
