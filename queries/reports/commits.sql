-- Who waits for the log, or backs work out?
--
-- A put or get that forces the log itself is persistent work outside syncpoint: near one force for
-- each persistent message, committing in batches would be much faster. With --queue, --structure,
-- --pool or --pageset, the messages and their forces are those of the chosen queues, and the rest
-- is all that the tasks which used them did. A channel's task ends with one or two backouts that
-- undo nothing, so backout_pct leaves out two for each that ended, as the rule backouts does.
--
-- subject Applications
-- rank    commit_us
-- show    commits mean_commit_us messages_per_commit backout_pct forces_per_message
-- chart   mean_commit_us
-- who     log log-latency
-- empty   no task committed, backed out or forced the log
-- merge   none messages messages_per_commit ended_tasks logged_bytes persistent_messages
-- merge   backout_pct = 100 * (backouts - routine_backouts)
--                       / (commits + backouts - routine_backouts)
SELECT period, qsg, qmgr, application, commits, commit_us, mean_commit_us, messages,
       messages_per_commit, backouts, backout_pct, ended_tasks, backout_us, logged_bytes,
       log_forces, log_force_us, persistent_messages, message_forces, forces_per_message,
       routine_backouts, prepares, mean_prepare_us
FROM work_figures
WHERE commits > 0 OR backouts > 0 OR log_forces > 0 OR message_forces > 0
ORDER BY commit_us DESC, log_force_us DESC, commits DESC, qsg, qmgr, application, period;
