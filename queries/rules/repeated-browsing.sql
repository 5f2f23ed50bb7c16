-- The same messages are browsed again and again.
--
-- Browses are set against the messages that there were: the queue's depth, and those that came or
-- went. Each cluster channel has its own messages, so on a cluster transmission queue the traffic
-- of the others does not count. Task records and queue statistics are judged apart, never added.
-- System queues are judged like any other.
--
-- severity   warning
-- threshold  passes 10 Times that each message was browsed in a quarter of an hour; more trips it.
--            [ours]
-- threshold  min_browses 10000 Fewest messages browsed in that time. [ours]
-- threshold  min_cpu_ms 100 CPU time of the browses that passes that floor too. [ours]
-- by         15m
-- symptom-of channel-retrying
-- only-if    SELECT 1 FROM selected_queues WHERE GET_BROWSE_ANY_COUNT + GET_BROWSE_SPECIFIC_COUNT >
--            0 UNION ALL SELECT 1 FROM selected_qqst WHERE BROWSE > 0
-- report     valid-gets queue --per qsg --by 15m --wide
-- next       slowest-tasks queue application
-- blame      browses: browses
-- plot       gets
-- advice     On a cluster transmission queue, a channel that cannot start reads its messages at
--            every retry, to send them another way. Mend that channel, or stop it until you can. On
--            another queue, find the program that goes back to the first message each time.
SELECT qsg, writers AS qmgr, structure, queue, queue AS object, began, first_seen AS stamp,
       last_seen AS last_stamp, report, browsed AS size,
       browse_cpu_us * (1 - 1.0 * (max_depth + max(taken, valid_puts)) / browsed) AS extra_cpu_us,
       printf('%,d messages browsed and %,d removed, at a depth of up to %,d', browsed, taken,
              max_depth) AS evidence
FROM (SELECT period, qsg, owner, writers, structure, queue, began, first_seen, last_seen,
             cluster_reader, browsed, valid_puts, max_depth, browse_cpu_us, NULL AS report,
             min(removed, dest_any_gets + dest_specific_gets) AS taken
      FROM work_figures
      UNION ALL
      SELECT period, qsg, owner, writers, structure, queue, began, first_seen, last_seen,
             '', browsed, valid_puts, max_depth, 0, 'queue-flow queue --per qsg --by 15m --wide',
             removed
      FROM queue_status_figures
      WHERE is_depth_known)
WHERE browsed > :passes * max(max_depth + max(taken, valid_puts), 1)
  AND (browsed >= :min_browses OR browse_cpu_us >= 1000 * :min_cpu_ms);
