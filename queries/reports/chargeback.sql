-- What does each connection cost, without the detail of class 3 accounting?
--
-- A class 1 record is written when its task ends, so all of a long task's work falls in that
-- period, and a task that is still running is not here.
--
-- subject Applications
-- rank    cpu_us
-- show    cpu_us cpu_share_pct puts gets cpu_per_call_us
-- chart   cpu_us
-- absent  'smfq report application-cost' gives the cost from class 3 accounting
SELECT period, qsg, qmgr, connection AS connection_name, appl_type, user_id, cpu_us, cpu_share_pct,
       records, puts, gets, cpu_per_call_us, tiny_puts, small_puts, medium_puts, large_puts,
       tiny_gets, small_gets, medium_gets, large_gets
FROM connection_figures
ORDER BY cpu_us DESC, qsg, qmgr, connection, appl_type, period;
