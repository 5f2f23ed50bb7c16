-- Messages that could not be delivered went to a dead-letter queue.
--
-- Task records and queue statistics both count the puts, so they are judged apart, never added.
--
-- severity   warning
-- threshold  names *DEAD.LETTER*|*DEAD_LETTER*|*DEADLETTER*|*DEAD.QUEUE*|*DEADQ*|*DLQ* Names of
--            dead-letter queues. [ours]
-- threshold  puts 0 Messages put there in a quarter of an hour; more trips it. [ours]
-- by         15m
-- track      idle
-- report     queue-summary queue --by 15m
-- blame      messages put: valid_puts
-- plot       valid_puts
-- advice     Browse the queue: each message's dead-letter header gives the reason and the queue
--            that it was meant for.
SELECT qsg, group_concat(DISTINCT qmgr) AS qmgr, structure, queue, queue AS object,
       min(stamp) AS stamp, max(last_stamp) AS last_stamp, min(covers_from) AS began, report,
       sum(puts) AS size, sum(puts) AS lost_messages, report IS NULL AS witness,
       counted(sum(puts), 'message') || ' put to it' AS evidence
FROM (SELECT NULL AS report, period, qsg, qmgr, structure, queue, stamp, last_stamp, covers_from,
             TOTAL_VALID_PUTS AS puts
      FROM selected_queues
      UNION ALL
      SELECT 'queue-flow queue --by 15m', period, qsg, qmgr, structure, queue, stamp, stamp,
             covers_from, PUT + PUT1
      FROM selected_qqst)
WHERE puts > 0 AND matches(queue, :names)
GROUP BY report, period, qsg, structure, queue, iif(structure <> '' AND qsg <> '', '', qmgr)
HAVING sum(puts) > :puts;
