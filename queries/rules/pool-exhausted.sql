-- A buffer pool ran out of buffers, and tasks stood still.
--
-- severity   critical
-- threshold  suspensions 0 Suspensions in an interval; more trips it. [IBM MQ documentation]
-- report     buffer-pools pool --by interval
-- plot       suspends
-- advice     Enlarge the pool (ALTER BUFFPOOL), which takes effect at once. If that does not cure
--            it, check that the disks of its page sets keep up. Later, move its deep queues to
--            another pool, which needs them empty and closed.
SELECT period, qsg, qmgr, pool, 'buffer pool ' || pool AS object, began,
       first_seen AS stamp, last_seen AS last_stamp, suspends AS size, 'QPST' AS counted_in,
       printf('%s for lack of a free buffer, in a pool of %,d', counted(suspends, 'suspension'),
              buffers) AS evidence
FROM pool_figures
WHERE suspends > :suspensions;
