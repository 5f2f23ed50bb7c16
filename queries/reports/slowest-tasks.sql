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
-- shortlist
-- key     task_id
-- column  stamp          When the task's record was written.
-- column  qmgr           Queue manager.
-- column  application
-- column  main_queue     The queue whose calls took longest.
-- count   cpu_us         CPU time inside the task's MQ calls.
-- column  main_queue_us  Elapsed time of the calls on the main queue.
-- column  appl_type
-- column  lpar
-- column  qsg
WITH
  -- Beside a lone max(), SQLite takes the name from the row that has it.
  queues AS (
    SELECT task_id, queue AS main_queue, max(elapsed_us) AS main_queue_us
    FROM (SELECT task_id, queue, elapsed_us FROM work_figures WHERE queue NOT NULL)
    GROUP BY task_id),
  -- SQLite would take these rows to be too few to index, and so join them in quadratic time.
  each_row AS (
    SELECT task_id, first_seen, qmgr, application, elapsed_us, main_wait, call_cpu_us, main_wait_us,
           calls, mean_call_us, messages, appl_type, connection, user, lpar, qsg,
           NULL AS main_queue, NULL AS main_queue_us
    FROM work_figures
    UNION ALL
    SELECT task_id, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL,
           NULL, NULL, main_queue, main_queue_us
    FROM queues)
SELECT task_id, min(first_seen) AS stamp, max(qmgr) AS qmgr, max(application) AS application,
       max(elapsed_us) AS elapsed_us, max(main_queue) AS main_queue, max(main_wait) AS main_wait,
       max(call_cpu_us) AS cpu_us, max(main_queue_us) AS main_queue_us,
       max(main_wait_us) AS main_wait_us, max(calls) AS calls, max(mean_call_us) AS mean_call_us,
       max(messages) AS messages, max(appl_type) AS appl_type, max(connection) AS connection_name,
       max(user) AS user_id, max(lpar) AS lpar, max(qsg) AS qsg
FROM each_row
GROUP BY task_id
HAVING max(elapsed_us) > 0
ORDER BY elapsed_us DESC, task_id;
