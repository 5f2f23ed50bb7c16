-- A buffer pool was 95% full, so applications waited for page writes.
--
-- severity   critical
-- threshold  times 0 Times in an interval that 5% free was reached; more trips it. [IBM MQ
--            documentation]
-- symptom-of pool-exhausted
-- report     buffer-pools pool --by interval
-- plot       sync_write_hits
-- advice     Enlarge the pool (ALTER BUFFPOOL), which takes effect at once. If that does not cure
--            it, check that the disks of its page sets keep up. Later, move its deep queues to
--            another pool, which needs them empty and closed.
SELECT period, qsg, qmgr, pool, 'buffer pool ' || pool AS object, began,
       first_seen AS stamp, last_seen AS last_stamp, sync_write_hits AS size, 'QPST' AS counted_in,
       printf('Only 5%% of its %,d buffers were free %s, with %s', buffers,
              counted(sync_write_hits, 'time'), counted(sync_writes, 'synchronous write'))
         AS evidence
FROM pool_figures
WHERE sync_write_hits > :times;
