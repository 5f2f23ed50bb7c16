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
SELECT period, qsg, qmgr, pool, 'buffer pool ' || pool AS object, began,
       first_seen AS stamp, last_seen AS last_stamp, hash_changes AS size, 'QPST' AS counted_in,
       printf('%.1f%% of %,d buffer steals met a changed hash chain', hash_change_pct, steals)
         AS evidence
FROM pool_figures
WHERE steals >= :min_steals AND hash_change_pct > :changed_pct;
