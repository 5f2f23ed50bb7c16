-- Buffer pools read many pages back from disk, or wrote many while a task waited.
--
-- A restart reads some hundreds of pages, and a checkpoint writes some dozens. A queue manager's
-- pools make one finding.
--
-- severity   note
-- threshold  reads 1000 A pool's page set reads in an interval; more trips it. [ours]
-- threshold  sync_writes 1000 Its synchronous writes in an interval, with over 5% of buffers free;
--            more trips it. [ours]
-- symptom-of pool-exhausted pool-sync-writes pool-deferred-writes
-- report     buffer-pool-io --by interval
-- plot       reads|sync_writes
-- advice     Enlarge a pool that is meant for short-lived messages (ALTER BUFFPOOL). Silence a
--            queue manager whose pools are meant to hold messages for long.
SELECT qsg, qmgr, 'buffer pools' AS object, min(began) AS began, min(first_seen) AS stamp,
       max(last_seen) AS last_stamp, sum(reads + sync_writes) AS size, 'QPST' AS counted_in,
       printf('%s and %s, in pool%s %s', counted(sum(reads), 'read'),
              counted(sum(sync_writes), 'synchronous write'), iif(count(*) > 1, 's', ''),
              group_concat(pool, ', ')) AS evidence
FROM pool_figures
WHERE reads > :reads OR (sync_writes > :sync_writes AND sync_write_hits = 0)
GROUP BY period, qsg, qmgr;
