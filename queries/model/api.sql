-- The MQ calls that a queue manager served, by statistics, and the work that reached its queues.
SELECT
  -- sum volume: MQOPEN calls.
  "OPEN" AS opens,
  -- sum volume: MQCLOSE calls.
  "CLOSE" AS closes,
  -- sum volume: MQGET calls, with or without a message.
  GET AS gets,
  -- sum volume: MQPUT and MQPUT1 calls.
  PUT + PUT1 AS puts,
  -- sum volume: MQPUT1 calls, which also count as puts.
  PUT1 AS put1s,
  -- sum volume: MQINQ calls.
  INQ AS inquiries,
  -- sum volume: MQSET calls.
  "SET" AS sets,
  -- sum volume: MQCB calls.
  CB AS callbacks,
  -- sum volume: MQCTL calls, which start and stop callback consumers.
  CTL AS controls,
  -- sum volume: MQ calls of every kind that the statistics count; commits are not among them.
  opens + closes + gets + puts + inquiries + sets + coalesce(callbacks, 0) + coalesce(controls, 0)
    + coalesce(SUB, 0) + coalesce(SUBREQ, 0) + coalesce(STATUS, 0) AS calls,
  -- sum step: The calls of the members of a queue sharing group.
  iif(qsg = '', NULL, calls) AS group_calls,
  -- sum failure: OpenTelemetry spans that could not be recorded.
  -- judge called tracing bound 0 floor 100 [ours]
  -- advice Traces have gaps. Sample fewer messages, and check that SMF accepts the spans' records
  --     and keeps up.
  -- report api-volume
  OTEL_SPAN_FAILED + OTEL_SPAN_FAILED_CAPACITY + OTEL_SMF_FAILED + OTEL_SMF_FAILED_CAPACITY
    AS lost_spans,
  -- sum volume: Persistent messages put.
  PERSPUTS AS persistent_puts,
  -- sum volume: Non-persistent messages put.
  NONPERSPUTS AS nonpersistent_puts,
  -- sum volume: Persistent message data put.
  PERSPUTBYTES AS persistent_bytes,
  -- sum volume: Non-persistent message data put.
  NONPERSPUTBYTES AS nonpersistent_bytes
FROM selected_qmst;

SELECT
  -- sum volume: Gets that the data manager made.
  MSG_GET AS data_gets,
  -- sum volume: Puts that the data manager made.
  MSG_PUT AS data_puts,
  -- sum volume: Objects defined, which are mostly dynamic queues.
  OBJECT_CREATE AS objects_created,
  -- sum volume: Objects deleted.
  OBJECT_DELETE AS objects_deleted
FROM selected_qist;

SELECT
  -- ratio volume: MQ calls per second.
  calls / covered_secs AS calls_per_sec,
  -- ratio volume: MQPUT and MQPUT1 calls per second.
  puts / covered_secs AS puts_per_sec,
  -- ratio volume: MQGET calls per second.
  gets / covered_secs AS gets_per_sec,
  -- share level: The queue manager's share of the MQ calls of its group's selected members.
  -- within qsg
  group_calls AS qsg_share_pct,
  -- ratio level: Persistent messages as a share of the messages put.
  100 * persistent_puts / (persistent_puts + nonpersistent_puts) AS persistent_pct,
  -- ratio cost: Data manager gets for each MQGET.
  -- judged-by data-manager-gets
  data_gets / gets AS data_gets_per_get,
  -- ratio level: Data manager puts for each MQPUT or MQPUT1.
  data_puts / puts AS data_puts_per_put
FROM totals;
