-- A buffer pool was 85% full and spilled messages to disk.
--
-- severity   warning
-- threshold  times 0 Times in an interval that 15% free was reached; more trips it. [WSC buffer
--            pool talks]
-- symptom-of pool-exhausted pool-sync-writes
-- report     buffer-pools pool --by interval
-- plot       deferred_write_hits
-- advice     Enlarge the pool (ALTER BUFFPOOL), or drain its deep queues. A pool that is meant for
--            batch backlogs or long-lived messages may be left to spill: silence it.
SELECT period, qsg, qmgr, pool, 'buffer pool ' || pool AS object, began,
       first_seen AS stamp, last_seen AS last_stamp, deferred_write_hits AS size,
       printf('Only 15%% of its %,d buffers were free %s, with %s written', buffers,
              counted(deferred_write_hits, 'time'), counted(pages_written, 'page')) AS evidence,
       'QPST' AS counted_in
FROM pool_figures
WHERE deferred_write_hits > :times;
