-- Which queues are asked for messages that are not there?
--
-- A get that finds nothing still costs CPU, and on a shared queue it costs CF calls too. A low
-- share of valid gets means polling, too many getters, or gets for a message that never comes. A
-- get that waits may count twice, so about half valid is healthy for a server that waits.
--
-- subject Queues
-- rank    valid_pct lowest
-- show    structure gets valid_gets valid_pct cpu_per_valid_get_us
-- chart   valid_pct
-- empty   no task made an MQGET
SELECT period, qsg, qmgr, queue, any_structure AS structure, gets, valid_gets, empty_gets,
       valid_pct, dest_any_gets, dest_specific_gets, browse_any_gets, browse_specific_gets,
       get_cpu_us, cpu_per_get_us, cpu_per_valid_get_us, getting_tasks
FROM work_figures
WHERE is_getter = 1
ORDER BY valid_pct, gets DESC, qsg, qmgr, queue, period;
