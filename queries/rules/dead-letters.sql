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
-- only-if    SELECT 1 FROM selected_queues WHERE TOTAL_VALID_PUTS > 0 AND matches(queue, :names)
--            UNION ALL SELECT 1 FROM selected_qqst WHERE PUT + PUT1 > 0 AND matches(queue, :names)
-- report     queue-summary queue --by 15m
-- blame      messages put: valid_puts
-- plot       valid_puts
-- advice     Browse the queue: each message's dead-letter header gives the reason and the queue
--            that it was meant for.
SELECT qsg, writers AS qmgr, structure, queue, queue AS object, began, first_seen AS stamp,
       last_seen AS last_stamp, report, report IS NULL AS witness, valid_puts AS size,
       valid_puts AS lost_messages, counted(valid_puts, 'message') || ' put to it' AS evidence
FROM (SELECT period, qsg, owner, writers, structure, queue, began, first_seen, last_seen,
             valid_puts, NULL AS report
      FROM work_figures
      WHERE matches(queue, :names) AND is_putter
      UNION ALL
      SELECT period, qsg, owner, writers, structure, queue, began, first_seen, last_seen,
             valid_puts, 'queue-flow queue --by 15m'
      FROM queue_status_figures
      WHERE matches(queue, :names))
WHERE valid_puts > max(:puts, 0);
