-- Are Db2 requests queuing, or messages being stored in Db2?
--
-- A caller's time less the time inside Db2 is spent waiting for a server task. BLOB inserts are
-- shared messages offloaded to Db2, which costs far more than a shared message data set does.
-- Outside a queue sharing group every figure is zero.
--
-- subject Coupling facility
-- rank    peak_queued_requests
-- show    peak_queued_requests deadlocks definition_reads mean_definition_read_us
--         mean_read_queuing_us blob_inserts
-- chart   mean_definition_read_us
SELECT period, qsg, qmgr, peak_queued_requests, deadlocks, task_abends, definition_reads,
       mean_definition_read_us, mean_read_sql_us, mean_read_queuing_us, max_definition_read_us,
       definition_lists, mean_definition_list_us, definition_changes, blob_inserts,
       mean_blob_insert_us, blob_selects, requeued_requests, mean_definition_change_us,
       mean_channel_request_us, mean_blob_select_us, mean_blob_delete_us, mean_blob_other_us
FROM db2_figures
ORDER BY peak_queued_requests DESC, definition_reads DESC, qsg, qmgr, period;
