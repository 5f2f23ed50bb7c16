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
SELECT qsg, qmgr, pool, 'buffer pool ' || pool AS object, stamp, secs, covers_from AS began,
       SYNC_WRITE_THOLD_REACHED AS size,
       printf('Only 5%% of its %,d buffers were free %s, with %s', BUFFER_COUNT,
              counted(SYNC_WRITE_THOLD_REACHED, 'time'), counted(SYNC_WRITES, 'synchronous write'))
         AS evidence,
       'QPST' AS counted_in
FROM selected_qpst
WHERE SYNC_WRITE_THOLD_REACHED > :times;
