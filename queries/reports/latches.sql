-- Where do tasks wait for each other inside the queue manager?
--
-- A time longer than the task's own accounting interval, or than a day, cannot be true: those waits
-- are counted as suspect, and kept out of the other sums. The totals that MQ 10 writes in the wrong
-- half of their field are corrected as they are loaded, and are not suspect.
--
-- subject Applications
-- rank    wait_us
-- show    guards waits wait_us mean_wait_us suspect_waits
-- chart   wait_us
-- empty   no task waited for a latch
WITH starts AS (SELECT period, own_period, qsg, qmgr, application, commits FROM work_figures)
SELECT starts.own_period AS period, qsg, qmgr, latch_class, guards, application, waits, wait_us,
       mean_wait_us, max_wait_us, suspect_waits
FROM latch_figures JOIN starts USING (period, qsg, qmgr, application)
ORDER BY wait_us DESC, suspect_waits DESC, qsg, qmgr, latch_class, application, period;
