-- An application spends much of its time in MQ waiting, and no other finding says why.
--
-- Its time in MQ calls is split into CPU and kinds of wait. A get's wait for a message is left out.
--
-- severity   warning
-- threshold  wait_secs 60 Least wait in a quarter of an hour. [ours]
-- threshold  wait_pct 50 Least share of its time in MQ calls that is waiting. [ours]
-- threshold  call_us 5000 Least wait for each call, in microseconds. [ours]
-- by         15m
-- symptom-of *
-- report     elapsed-time application --by 15m
-- next       slowest-tasks application
-- advice     No wait that MQ records accounts for it. Look in RMF for a lack of processor, or for
--            paging, in the application's address space and the queue manager's.
SELECT qsg, qmgr, application, application AS object, began, first_seen AS stamp,
       last_seen AS last_stamp, held_us / 1e6 AS size, held_us AS extra_wait_us,
       printf('Its %,d calls took %s: %s of CPU', calls, time_span(held_us + call_cpu_us),
              time_span(call_cpu_us))
         || iif(log_wait_us, printf(', %s for the log', time_span(log_wait_us)), '')
         || iif(pageset_us, printf(', %s for page sets', time_span(pageset_us)), '')
         || iif(smds_us, printf(', %s for SMDS', time_span(smds_us)), '')
         || iif(db2_us, printf(', %s for Db2', time_span(db2_us)), '')
         || iif(latch_us, printf(', %s for latches', time_span(latch_us)), '')
         || iif(cf_us, printf(', %s for the CF', time_span(cf_us)), '')
         || iif(rest_us, printf(', %s of other waits', time_span(rest_us)), '') AS evidence,
       CASE max(log_wait_us, pageset_us, smds_us, db2_us, latch_us, cf_us, rest_us)
            WHEN log_wait_us THEN 'Commit in batches, and see log-latency for the log''s disks.'
            WHEN pageset_us THEN 'Its messages come from disk: see placement, and enlarge the pool.'
            WHEN smds_us THEN 'See the smds report: add buffers (DSBUFS), or use faster disks.'
            WHEN db2_us THEN 'See the db2 report. Offload messages to SMDS rather than to Db2.'
            WHEN latch_us THEN 'The latches report shows what it competes for.'
            WHEN cf_us THEN 'See cf-calls, and the structure in RMF''s CF activity report.'
       END AS advice,
       'last-resort ' ||
       CASE max(log_wait_us, pageset_us, smds_us, db2_us, latch_us, cf_us, rest_us)
            WHEN log_wait_us THEN 'slow-log-writes log-task-busy log-buffer-waits'
                                  || ' mean_single_page_us mean_multiple_page_us'
            WHEN pageset_us THEN 'pool-exhausted pool-sync-writes pool-deferred-writes'
                                 || ' mean_read_us mean_sync_write_us'
            WHEN smds_us THEN 'smds-shortage mean_read_us mean_write_us'
            WHEN db2_us THEN 'db2-failures mean_blob_insert_us mean_blob_select_us'
            WHEN cf_us THEN 'readlist-scrolling mean_single_entry_us mean_multiple_entry_us'
            ELSE ''
       END AS causes
FROM (SELECT *, named_waits_us + rest_us AS held_us
      FROM (SELECT period, qsg, qmgr, application, began, first_seen, last_seen, calls, call_cpu_us,
                   log_wait_us, pageset_us, smds_us, db2_us, latch_us, cf_us, named_waits_us,
                   max(0, waited_us - named_waits_us - coalesce(message_wait_us, 0)) AS rest_us
            FROM work_figures
            WHERE period IS NOT NULL AND waited_us >= 1e6 * :wait_secs))
WHERE held_us >= max(1e6 * :wait_secs, :call_us * calls)
  AND 100 * held_us >= :wait_pct * (held_us + call_cpu_us);
