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
-- report     valid-gets queue --per qsg --by 15m --wide
-- next       slowest-tasks queue application
-- blame      browses: browses
-- plot       gets
-- advice     On a cluster transmission queue, a channel that cannot start reads its messages at
--            every retry, to send them another way. Mend that channel, or stop it until you can. On
--            another queue, find the program that goes back to the first message each time.
WITH uses AS (
  SELECT NULL AS report, period, qsg, qmgr, structure, queue, stamp, last_stamp, covers_from,
         iif(queue LIKE 'SYSTEM.CLUSTER.TRANSMIT.%', application, '') AS reader,
         min(TOTAL_VALID_GETS, GET_BROWSE_ANY_COUNT + GET_BROWSE_SPECIFIC_COUNT) AS browsed,
         min(coalesce(GET_VALID, TOTAL_VALID_GETS),
             GET_DEST_ANY_COUNT + GET_DEST_SPECIFIC_COUNT) AS removed,
         TOTAL_VALID_PUTS AS puts, MAX_DEPTH AS depth,
         iif(GET_BROWSE_ANY_COUNT + GET_BROWSE_SPECIFIC_COUNT > 0, GET_CT_US, 0) AS cpu_us
  FROM selected_queues
  WHERE TOTAL_VALID_GETS >= 0 AND TOTAL_VALID_PUTS >= 0
    AND queue IN (SELECT queue FROM selected_queues
                  WHERE GET_BROWSE_ANY_COUNT + GET_BROWSE_SPECIFIC_COUNT > 0)
  UNION ALL
  SELECT 'queue-flow queue --per qsg --by 15m --wide', period, qsg, qmgr, structure, queue, stamp,
         stamp, covers_from, '', BROWSE, GET, PUT + PUT1, QUEUE_DEPTH_HIGH_WATER, 0
  FROM selected_qqst
  WHERE (RECORD = 'FULL' OR QUEUE_DISP = 'PRIVATE')
    AND queue IN (SELECT queue FROM selected_qqst WHERE BROWSE > 0))
SELECT qsg, qmgr, structure, queue, queue AS object, stamp, last_stamp, began, report,
       browsed AS size,
       cpu_us * (1 - 1.0 * (depth + max(removed, puts)) / browsed) AS extra_cpu_us,
       printf('%,d messages browsed and %,d removed, at a depth of up to %,d', browsed, removed,
              depth) AS evidence
FROM (SELECT report, qsg, group_concat(DISTINCT qmgr) AS qmgr, structure, queue,
             min(stamp) AS stamp, max(last_stamp) AS last_stamp,
             min(covers_from) AS began, sum(browsed) AS browsed,
             sum(removed) AS removed, sum(puts) AS puts, max(depth) AS depth, sum(cpu_us) AS cpu_us
      FROM uses
      GROUP BY report, period, qsg, structure, queue, reader,
               iif(structure <> '' AND qsg <> '', '', qmgr))
WHERE browsed > :passes * max(depth + max(removed, puts), 1)
  AND (browsed >= :min_browses OR cpu_us >= 1000 * :min_cpu_ms);
