-- Which applications use the CPU?
--
-- This is CPU time inside MQ calls. With --queue, --structure, --pool or --pageset it lists the
-- applications that used those queues: their calls on those queues alone, and the commits and other
-- calls of the tasks that made them, which cannot be split among queues.
--
-- It includes the work that MQ does for a task on an SRB, for callbacks and topics.
--
-- chargeback measures the same calls through class 1 accounting, so never add the two. It has no
-- queues or transactions, and counts a task only once it has ended. Its total is usually the
-- larger, as it also covers tasks and work that class 3 does not time.
--
-- subject Applications
-- rank    cpu_us
-- show    cpu_us cpu_share_pct messages cpu_per_message_us
-- chart   cpu_us
-- who     application data-manager pubsub storage
SELECT period, qsg, qmgr, application, appl_type, connection_name, user_id, cpu_us, cpu_share_pct,
       get_cpu_us, put_cpu_us, open_cpu_us, commit_cpu_us, other_cpu_us, messages,
       cpu_per_message_us, valid_puts, gets, valid_gets, commits, ended_tasks,
       ended_tasks_per_message, cpu_per_commit_us, mean_backout_us, mean_queueless_us
FROM work_figures
ORDER BY cpu_us DESC, qsg, qmgr, application, appl_type, period;
