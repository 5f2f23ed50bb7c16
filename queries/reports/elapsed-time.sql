-- Where does each application's time inside MQ go?
--
-- The parts from cpu_us to unexplained_us add up to elapsed_us. MQ's own timers overlap, so three
-- things are done to count nothing twice.
--
-- A synchronous CF request keeps the processor, so its time is in cpu_us and not in cf_us.
--
-- A task is suspended while it waits for the log, a disk, Db2, a latch or the CF. Only the suspend
-- time beyond those waits is in other_suspend_us.
--
-- MQ also times waits outside any call, such as a log force as a task ends. The waits are taken in
-- the order of the columns, and cut off where they would pass elapsed_us. This is done to each
-- row's totals, so a day's parts can differ a little from the sum of its hours.
--
-- Unexplained time is mostly a wait for a processor. The wait of a get for a message to arrive is
-- outside MQ's calls, and is not here. Nor is the CPU time of work on SRBs and topics, which
-- application-cost includes. With --queue and the like, only the calls on those queues count,
-- beside the commits and waits of the tasks that made them.
--
-- subject Applications
-- rank    elapsed_us
-- show    elapsed_us mean_call_us cpu_pct main_wait main_wait_pct
-- chart   elapsed_us
-- who     db2
-- draw    stack cpu_us log_force_us pageset_us smds_us db2_us latch_us cf_us other_suspend_us
--           unexplained_us
-- empty   no task spent time in an MQ call
-- suggest for an application's single tasks: smfq report slowest-tasks --application NAME
SELECT period, qsg, qmgr, application, elapsed_us, call_cpu_us AS cpu_us,
       log_wait_us AS log_force_us, pageset_us, smds_us, db2_us, latch_us, cf_us, other_suspend_us,
       unexplained_us, calls, mean_call_us, cpu_pct, main_wait, main_wait_pct, sync_cf_us
FROM work_figures
WHERE elapsed_us > 0 OR call_cpu_us > 0
ORDER BY elapsed_us DESC, qsg, qmgr, application, period;
