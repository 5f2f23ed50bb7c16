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
-- blame      I/Os: GET_PAGESET_COUNT + PUT_PAGESET_ACCESS_COUNT + PUT1_PAGESET_ACCESS_COUNT
-- plot       pageset_ios
-- advice     When the queue is next empty and closed, give it a storage class whose page set is in
--            another pool. Pool 0 is for object definitions and a few critical system queues.
SELECT qsg, qmgr, queue, queue AS object, min(stamp) AS stamp, max(last_stamp) AS last_stamp,
       min(covers_from) AS began,
       sum(page_io) AS size,
       printf('%s on page set %d, in buffer pool 0', counted(sum(page_io), 'I/O'), max(pageset))
         AS evidence
FROM (SELECT period, qsg, qmgr, queue, pageset, stamp, last_stamp, covers_from,
             GET_PAGESET_COUNT + PUT_PAGESET_ACCESS_COUNT + PUT1_PAGESET_ACCESS_COUNT AS page_io
      FROM selected_queues
      WHERE pool = 0 AND (NOT matches(queue, :except) OR matches(queue, :always)))
GROUP BY period, qsg, qmgr, queue
HAVING sum(page_io) > :page_io;
