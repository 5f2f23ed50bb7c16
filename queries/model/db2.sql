-- A queue sharing group's requests to Db2. A caller's time includes its wait for a server task.
SELECT
  -- max level: Most requests waiting for a Db2 server task.
  MAX_REQUEST_QUEUE_DEPTH AS peak_queued_requests,
  -- sum failure: Db2 requests that met a deadlock or a timeout.
  -- judged-by db2-failures
  DEADLOCK_TIMEOUTS AS deadlocks,
  -- sum failure: Db2 server tasks that ended abnormally.
  -- judged-by db2-failures
  DB2_TASK_ABENDS AS task_abends,
  -- sum failure: Db2 requests that had to be queued again.
  -- judge called Db2 bound 0 floor 10 [ours]
  -- advice Take the times to the Db2 team, with the CSQ5 messages from the queue manager's job log.
  -- report db2
  -- symptom-of db2-failures
  REQUEST_REQUEUES AS requeued_requests,

  -- sum volume: Reads of a shared object definition from Db2.
  READ_REQUESTS AS definition_reads,
  -- sum step: Their time, for the caller.
  THREAD_READ_ELAPSED_US AS definition_read_us,
  -- sum step: Their time inside Db2.
  SQL_READ_ELAPSED_US AS read_sql_us,
  -- max level: Longest time to read a definition from Db2, for the caller.
  nullif(coalesce(FRESH_READ_MAX_US, iif(READ_REQUESTS > 0, THREAD_READ_MAX_US, 0)), 0)
    AS max_definition_read_us,
  -- sum volume: Lists of shared definitions, which also run on a timer.
  LIST_REQUESTS AS definition_lists,
  -- sum step: Their time.
  THREAD_LIST_ELAPSED_US AS definition_list_us,
  -- sum volume: Shared definitions added, changed or deleted.
  WRITE_REQUESTS + UPDATE_REQUESTS + DELETE_REQUESTS AS definition_changes,
  -- sum step: Their time.
  THREAD_WRITE_ELAPSED_US + THREAD_UPDATE_ELAPSED_US + THREAD_DELETE_ELAPSED_US
    AS definition_change_us,

  -- sum volume: Requests to Db2 for the status and sync keys of shared channels.
  SCST_SELECTS + SCST_INSERTS + SCST_UPDATES + SCST_DELETES + SSKT_SELECTS + SSKT_INSERTS
    + SSKT_DELETES AS channel_requests,
  -- sum step: Their time.
  SCST_THREAD_SELECT_ELAPSED_US + SCST_THREAD_INSERT_ELAPSED_US + SCST_THREAD_UPDATE_ELAPSED_US
    + SCST_THREAD_DELETE_ELAPSED_US + SSKT_THREAD_SELECT_ELAPSED_US + SSKT_THREAD_INSERT_ELAPSED_US
    + SSKT_THREAD_UPDATE_ELAPSED_US AS channel_request_us,

  -- sum volume: Inserts of message data into Db2.
  DB2_BLOB_INSERTS AS blob_inserts,
  -- sum step: Their time.
  BLOB_THREAD_INSERT_ELAPSED_US AS blob_insert_us,
  -- sum volume: Selects of message data from Db2.
  DB2_BLOB_SELECTS AS blob_selects,
  -- sum step: Their time.
  BLOB_THREAD_SELECT_ELAPSED_US AS blob_select_us,
  -- sum volume: Deletes of message data from Db2.
  DB2_BLOB_DELETES AS blob_deletes,
  -- sum step: Their time.
  BLOB_THREAD_DELETE_ELAPSED_US AS blob_delete_us,
  -- sum volume: Updates and lists of message data in Db2.
  DB2_BLOB_UPDATES + DB2_BLOB_LISTS AS blob_others,
  -- sum step: Their time.
  BLOB_THREAD_UPDATE_ELAPSED_US + BLOB_THREAD_LIST_ELAPSED_US AS blob_other_us
FROM selected_q5st;

SELECT
  -- ratio cost: Mean time to read a definition from Db2, for the caller.
  -- judge likewise bound 100000 least 10000 [ours]
  -- advice If the time is inside Db2, have its tables checked for locks, RUNSTATS and a rebind. If
  --     requests queue for a server task, raise the number of those in QSGDATA.
  definition_read_us / definition_reads AS mean_definition_read_us,
  -- ratio cost: Mean time that a read of a definition spent inside Db2.
  -- unjudged It is a part of mean_definition_read_us.
  read_sql_us / definition_reads AS mean_read_sql_us,
  -- ratio cost: Mean time that a read of a definition waited for a Db2 server task.
  -- unjudged It is a part of mean_definition_read_us.
  (definition_read_us - read_sql_us) / definition_reads AS mean_read_queuing_us,
  -- ratio cost: Mean time to list definitions in Db2, for the caller.
  -- judge likewise bound 1000000 least 50000 [ours]
  definition_list_us / definition_lists AS mean_definition_list_us,
  -- ratio cost: Mean time to add, change or delete a definition in Db2, for the caller.
  -- judge likewise bound 500000 least 20000 [ours]
  definition_change_us / definition_changes AS mean_definition_change_us,
  -- ratio cost: Mean time of a request to Db2 about a shared channel, for the caller.
  -- judge likewise bound 200000 least 20000 [ours]
  channel_request_us / channel_requests AS mean_channel_request_us,
  -- ratio cost: Mean time to insert message data into Db2, for the caller.
  -- judge likewise bound 200000 least 20000 [ours]
  blob_insert_us / blob_inserts AS mean_blob_insert_us,
  -- ratio cost: Mean time to select message data from Db2, for the caller.
  -- judge likewise bound 200000 least 20000 [ours]
  blob_select_us / blob_selects AS mean_blob_select_us,
  -- ratio cost: Mean time to delete message data from Db2, for the caller.
  -- judge likewise bound 200000 least 20000 [ours]
  blob_delete_us / blob_deletes AS mean_blob_delete_us,
  -- ratio cost: Mean time to update or list message data in Db2, for the caller.
  -- judge likewise bound 500000 least 50000 [ours]
  blob_other_us / blob_others AS mean_blob_other_us
FROM totals;
