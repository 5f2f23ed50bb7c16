-- A buffer pool ran out of buffers, and tasks stood still.
--
-- severity   critical
-- threshold  suspensions 0 Suspensions in an interval; more trips it. [IBM MQ documentation]
-- report     buffer-pools pool --by interval
-- plot       suspends
-- advice     Enlarge the pool (ALTER BUFFPOOL), which takes effect at once. If that does not cure
--            it, check that the disks of its page sets keep up. Later, move its deep queues to
--            another pool, which needs them empty and closed.
SELECT qsg, qmgr, pool, 'buffer pool ' || pool AS object, stamp, secs, covers_from AS began,
       SUSPEND_NO_BUFFERS AS size,
       printf('%s for lack of a free buffer, in a pool of %,d',
              counted(SUSPEND_NO_BUFFERS, 'suspension'), BUFFER_COUNT) AS evidence,
       'QPST' AS counted_in
FROM selected_qpst
WHERE SUSPEND_NO_BUFFERS > :suspensions;
