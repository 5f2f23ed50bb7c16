-- The dimensions, and the labels of time and place, that every source of the model has.
--
-- "with" names a filter that a part's records have to take for it to have the figure.
SELECT
  -- key Start of the time bucket.
  period,
  -- key Start of the bucket of --by, where a report reads a finer one.
  report_period,
  -- key The z/OS system.
  lpar,
  -- key Queue sharing group; empty outside a group, or if it is unknown.
  qsg,
  -- key Queue manager; empty where --per has merged it with others.
  qmgr,
  -- key The queue manager, whatever --per says.
  member,
  -- key Queue, by its base name.
  -- with queue
  queue,
  -- key The name by which a queue was opened, such as an alias.
  -- with open-name
  OPEN_NAME AS open_name,
  -- key CF structure; empty for a private queue.
  -- with structure
  structure,
  -- key Queue manager; empty for what lies in a CF structure, which is its group's.
  -- with structure
  CASE WHEN qsg <> '' AND structure <> '' THEN '' ELSE qmgr END AS owner,
  -- key The queue manager, whatever --per says; empty for what lies in a CF structure.
  -- with structure
  CASE WHEN qsg <> '' AND structure <> '' THEN '' ELSE member END AS owning_member,
  -- key Buffer pool; empty for a shared queue.
  -- with pool
  pool,
  -- key Page set; empty for a shared queue.
  -- with pageset
  pageset,
  -- key Channel.
  -- with channel
  channel,
  -- key CICS transaction, IMS PSB, channel and address, or job.
  -- with application
  application,
  -- key Kind of connection, such as CICS or CHIN; TSO includes batch.
  -- with application
  APPL_TYPE AS appl_type,
  -- key The CICS region, IMS system, job or channel initiator.
  -- with connection
  CONNECTION_NAME AS connection,
  -- key The user that connected.
  -- with user
  MVS_USERID AS user,
  -- key The business service; "(unmapped)" for work that no row of --service-map matches.
  -- with service
  coalesce(business_service, '(unmapped)') AS service,
  -- key The task in one accounting interval, for 'smfq show task'. It needs the detail.
  -- with application
  _task AS task_id,

  -- min label: Start of the time bucket; in a total, of the row's own records.
  period AS own_period,
  -- min label: When the first interval began.
  covers_from AS began,
  -- max label: When the last interval ended.
  covers_to AS ended,
  -- min label: When the first record was written.
  stamp AS first_seen,
  -- max label: When the last record was written.
  last_stamp AS last_seen,
  -- max label: The length of --by as a date modifier, such as '7 days'; empty for a total.
  period_step,
  -- max label: The time of --from; empty without it.
  selected_from,
  -- max label: CF structure; empty for a private queue. Of several, the last in alphabetical order.
  -- with structure
  structure AS any_structure,
  -- min label: Queue manager; empty if the queue was ever shared.
  -- with structure
  owner AS any_owner,
  -- distinct label: The queue managers that wrote the row's records, separated by commas.
  qmgr AS writers,
  -- max label: Kind of connection, such as CICS or CHIN.
  -- with application
  appl_type AS any_appl_type,
  -- same label: The CICS region, IMS system, job or channel initiator; * if several.
  -- with connection
  connection AS connection_name,
  -- same label: The user that connected; * if several.
  -- with user
  user AS user_id
FROM any_source;

SELECT
  -- observed level: Time in which any of the row's queue managers was observed; rates are over it.
  -- decimals 3
  covered_secs,
  -- observed level: The share of its queue managers' running time for which the trace was on.
  -- decimals 0
  complete_pct,
  -- formula step: Seconds from the start of the first interval to the end of the last.
  strftime('%s', ended) - strftime('%s', began) AS span_secs,
  -- formula step: 1 if the row covers only a few seconds, which make no peak.
  covered_secs < 14.5 AS is_fleeting
FROM totals;
