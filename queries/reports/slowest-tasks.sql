-- Which single tasks spent longest inside MQ?
--
-- A row is one task record. A task that outlives an accounting interval has a record for each, so
-- to find slow calls rather than busy tasks, sort by mean_call_us. 'smfq show task ID' prints a
-- record in full. The waits are those of elapsed-time, whose help says how they are kept apart.
-- With --queue and the like, only the calls on those queues count, beside the task's commits.
--
-- subject Applications
-- rank    elapsed_us
-- show    stamp qmgr application elapsed_us main_queue main_wait
-- empty   no task spent time in an MQ call
-- suggest for one task in full: smfq show task ID
-- key     task_id          The task in one accounting interval, for 'smfq show task'.
-- column  stamp            When the task's record was written.
-- column  qmgr             Queue manager.
-- column  application
-- count   elapsed_us       Elapsed time inside the task's MQ calls.
-- column  main_queue       The queue whose calls took longest.
-- column  main_wait        The largest part of the elapsed time other than CPU.
-- count   cpu_us           CPU time inside the task's MQ calls.
-- column  main_queue_us    Elapsed time of the calls on the main queue.
-- column  main_wait_us     Length of the main wait.
-- count   calls            MQ calls, commits and backouts included.
-- column  mean_call_us     Mean elapsed time of an MQ call.
-- count   messages         Messages put and messages got.
-- column  appl_type        Kind of connection, such as CICS or CHIN.
-- column  connection_name  The CICS region, IMS system, job or channel initiator.
-- column  user_id          The user that connected.
-- column  lpar
-- column  qsg
WITH
  -- The model gives the same figures, which a test checks, but takes five times as long with --top.
  -- Only the elapsed time is worked out for every task. Each later step takes a row at a time, in
  -- this order, so that --top spares the rest. LIMIT -1 keeps SQLite from merging the steps.
  ranked AS (
    SELECT task, total(elapsed) AS elapsed_us, json_group_array(queue_row) AS queue_rows
    FROM (SELECT TASK_ID AS task, ROW_ID AS queue_row,
                 OPEN_ET_US + CLOSE_ET_US + GET_ET_US + PUT_ET_US + PUT1_ET_US + INQ_ET_US
                   + SET_ET_US + coalesce(CALLBACK_ET_US, 0) AS elapsed
          FROM selected_wq
          UNION ALL
          SELECT TASK_ID, NULL,
                 COMMIT_ET_US + BACKOUT_ET_US + OTHER_MQI_ET_US + coalesce(PREPARE_ET_US, 0)
                   + coalesce(SUBSCRIBE_ET_US + SUBREQ_ET_US + MQCTL_ET_US + MQSTAT_ET_US, 0)
          FROM selected_wtas)
    GROUP BY task
    HAVING elapsed_us > 0
    ORDER BY elapsed_us DESC, task
    LIMIT -1),
  gathered AS (
    SELECT task, elapsed_us, who.stamp, who.lpar, who.qsg, who.qmgr, who.application, who.APPL_TYPE,
           who.CONNECTION_NAME, who.MVS_USERID,
           -- Beside a lone max(), SQLite takes the name from the row that has it.
           (SELECT json_object('name', used, 'elapsed', max(elapsed), 'cpu', total(cpu),
                               'calls', total(made), 'messages', total(moved),
                               'suspended', total(suspended), 'paging', total(paging))
            FROM (SELECT BASE_NAME AS used,
                         sum(OPEN_ET_US + CLOSE_ET_US + GET_ET_US + PUT_ET_US + PUT1_ET_US
                             + INQ_ET_US + SET_ET_US + coalesce(CALLBACK_ET_US, 0)) AS elapsed,
                         sum(OPEN_CT_US + CLOSE_CT_US + GET_CT_US + PUT_CT_US + PUT1_CT_US
                             + INQ_CT_US + SET_CT_US + coalesce(CALLBACK_CT_US, 0)) AS cpu,
                         sum(OPEN_COUNT + CLOSE_COUNT + GET_COUNT + PUT_COUNT + PUT1_COUNT
                             + INQ_COUNT + SET_COUNT + coalesce(CALLBACK_COUNT, 0)) AS made,
                         sum(TOTAL_VALID_PUTS + TOTAL_VALID_GETS) AS moved,
                         sum(GET_SUSPEND_ET_US + PUT_SUSPEND_ET_US + PUT1_SUSPEND_ET_US
                             + coalesce(OPEN_SUSPEND_TIME_US + CLOSE_SUSPEND_TIME_US, 0))
                           AS suspended,
                         sum(GET_PAGESET_ET_US + PUT_PAGESET_ACCESS_ET_US
                             + PUT1_PAGESET_ACCESS_ET_US) AS paging
                  FROM json_each(queue_rows) CROSS JOIN every_wq ON ROW_ID = value
                  GROUP BY BASE_NAME)) AS queues,
           (SELECT total(sync_us)
            FROM json_each(queue_rows) CROSS JOIN selected_wq_cf_calls ON ROW_ID = value)
             + (SELECT total(sync_us) FROM selected_wtas_cf_calls WHERE TASK_ID = task) AS spinning,
           (SELECT total(wait_us) FROM selected_wtas_latches
            WHERE TASK_ID = task AND wait_us <= possible_us) AS latched,
           coalesce(COMMIT_COUNT + BACKOUT_COUNT + OTHER_MQI_COUNT, 0) + coalesce(PREPARE_COUNT, 0)
             + coalesce(SUBSCRIBE_COUNT + SUBREQ_COUNT + MQCTL_COUNT + MQSTAT_COUNT, 0)
             AS own_calls,
           coalesce(COMMIT_CT_US + BACKOUT_CT_US + OTHER_MQI_CT_US, 0) + coalesce(PREPARE_CT_US, 0)
             + coalesce(SUBSCRIBE_CT_US + SUBREQ_CT_US + MQCTL_CT_US + MQSTAT_CT_US, 0) AS own_cpu,
           coalesce(TASK_SUSPEND_TIME_US, 0) AS own_suspends,
           coalesce(JOURNAL_FORCED_WRITE_ET_US, 0) AS to_log,
           coalesce(SMDS_IO_WAIT_TIME_US, 0) AS smds,
           coalesce(DB2_ELAPSE_THREAD_US, 0) AS db2,
           coalesce(CF_STE_ELAPSED_US + CF_STM_ELAPSED_US, 0) AS in_cf
    FROM ranked
    CROSS JOIN selected_wtid AS who ON who.TASK_ID = task
    LEFT JOIN every_wtas AS work ON work.TASK_ID = task
    LIMIT -1),
  summed AS (
    SELECT *, own_cpu + json_extract(queues, '$.cpu') AS cpu_us,
           CAST(own_calls + json_extract(queues, '$.calls') AS INTEGER) AS calls,
           own_suspends + json_extract(queues, '$.suspended') AS suspends,
           to_log + json_extract(queues, '$.paging') AS to_pageset
    FROM gathered
    LIMIT -1),
  running AS (
    SELECT *, max(0, elapsed_us - cpu_us) AS waited,
           to_pageset + smds AS to_smds,
           to_pageset + smds + db2 AS to_db2,
           to_pageset + smds + db2 + latched AS to_latch,
           to_pageset + smds + db2 + latched + max(0, in_cf - spinning) AS to_cf
    FROM summed),
  parts AS (
    SELECT *,
           min(waited, to_log) AS log_force_us,
           min(waited, to_pageset) - min(waited, to_log) AS pageset_us,
           min(waited, to_smds) - min(waited, to_pageset) AS smds_us,
           min(waited, to_db2) - min(waited, to_smds) AS db2_us,
           min(waited, to_latch) - min(waited, to_db2) AS latch_us,
           min(waited, to_cf) - min(waited, to_latch) AS cf_us,
           min(waited, max(to_cf, suspends)) - min(waited, to_cf) AS other_suspend_us,
           waited - min(waited, max(to_cf, suspends)) AS unexplained_us
    FROM running
    LIMIT -1),
  weighed AS (
    SELECT *, max(log_force_us, pageset_us, smds_us, db2_us, latch_us, cf_us, other_suspend_us,
                  unexplained_us) AS largest
    FROM parts
    LIMIT -1)
SELECT task AS task_id, stamp, qmgr, application, elapsed_us,
       json_extract(queues, '$.name') AS main_queue,
       CASE largest WHEN 0 THEN NULL WHEN log_force_us THEN 'log force'
                    WHEN pageset_us THEN 'page set' WHEN smds_us THEN 'SMDS' WHEN db2_us THEN 'Db2'
                    WHEN latch_us THEN 'latch' WHEN cf_us THEN 'CF'
                    WHEN other_suspend_us THEN 'other suspend' ELSE 'unexplained'
       END AS main_wait,
       cpu_us, json_extract(queues, '$.elapsed') AS main_queue_us, largest AS main_wait_us, calls,
       round(elapsed_us / calls, 2) AS mean_call_us,
       CAST(json_extract(queues, '$.messages') AS INTEGER) AS messages,
       APPL_TYPE AS appl_type, CONNECTION_NAME AS connection_name, MVS_USERID AS user_id, lpar, qsg
FROM weighed;
