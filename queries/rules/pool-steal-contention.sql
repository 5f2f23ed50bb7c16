-- Tasks get in each other's way when they take buffers from a pool.
--
-- severity   warning
-- threshold  changed_pct 20 Share of steals that met a changed hash chain; more trips it. [WSC
--            buffer pool talks]
-- threshold  min_steals 1000 Fewest steals in an interval. [ours]
-- symptom-of pool-exhausted pool-sync-writes pool-deferred-writes
-- report     buffer-pool-io pool --by interval
-- plot       hash_change_pct changed_pct
-- advice     Enlarge the pool, or spread its busy queues over several pools.
SELECT qsg, qmgr, pool, 'buffer pool ' || pool AS object, stamp, secs, covers_from AS began,
       BUFFER_STEALS_HASH_CHANGES AS size,
       printf('%.1f%% of %,d buffer steals met a changed hash chain',
              100.0 * BUFFER_STEALS_HASH_CHANGES / BUFFER_STEALS, BUFFER_STEALS) AS evidence,
       'QPST' AS counted_in
FROM selected_qpst
WHERE BUFFER_STEALS >= max(:min_steals, 1)
  AND 100.0 * BUFFER_STEALS_HASH_CHANGES > :changed_pct * BUFFER_STEALS;
