-- An application's messages cause page set I/O in buffer pool 0.
--
-- Pool 0 alone proves nothing: a record says 0 too when no message was moved.
--
-- severity   warning
-- threshold  page_io 0 Page set reads and writes in a quarter of an hour; more trips it. [ours]
-- threshold  except SYSTEM.* Queues to leave out. [ours]
-- threshold  always SYSTEM.*.TRANSMIT.* Queues to judge all the same, since applications' messages
--            pass through them. [ours]
-- by         15m
-- report     placement queue --by 15m
-- next       slowest-tasks queue application
-- blame      I/Os: pageset_ios
-- plot       pageset_ios
-- advice     When the queue is next empty and closed, give it a storage class whose page set is in
--            another pool. Pool 0 is for object definitions and a few critical system queues.
SELECT period, qsg, qmgr, queue, queue AS object, min(began) AS began, min(first_seen) AS stamp,
       max(last_seen) AS last_stamp, sum(pageset_ios) AS size,
       printf('%s on page set %d, in buffer pool 0', counted(sum(pageset_ios), 'I/O'), max(pageset))
         AS evidence
FROM work_figures
WHERE pool = 0 AND (NOT matches(queue, :except) OR matches(queue, :always))
GROUP BY period, qsg, qmgr, queue
HAVING size > :page_io;
