-- Who reconnects, or reopens a queue, for every message?
--
-- Near one open for each message, keeping the queue open would save CPU; near one task, so would
-- staying connected. Dynamic queues each have their own row until --fold PREFIX joins them. The
-- figure for tasks is an upper bound, since a long task that reopens the queue counts in each
-- interval; application-cost has the exact number.
--
-- subject Applications
-- rank    open_cpu_us
-- show    messages opens_per_message tasks_per_message open_cpu_us
-- chart   opens_per_message
-- grows   tasks
-- empty   no task opened a queue: those that used one had it open already
-- merge   none messages open_cpu_us
SELECT period, qsg, qmgr, application, queue, messages, opens, put1s, opens_per_message,
       opening_tasks AS tasks, tasks_per_message, open_cpu_us, open_cpu_pct
FROM work_figures
WHERE opening_tasks > 0
ORDER BY open_cpu_us DESC, opens + put1s DESC, qsg, qmgr, application, queue, period;
