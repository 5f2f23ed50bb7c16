-- Most gets from a queue come back with no message.
--
-- A get that waits may count twice, so about half valid is healthy for a server that waits.
--
-- severity   warning, critical
-- threshold  valid_pct 20 Share of gets that returned a message; less trips it. [ours]
-- threshold  critical_pct 1 Less is critical. [WSC blog, from one case]
-- threshold  min_gets 1000 Fewest gets in a quarter of an hour. [ours]
-- threshold  min_cpu_ms 100 CPU time of ten or more gets that passes that floor too, for a warning.
--            [ours]
-- threshold  except SYSTEM.* Queues to leave out. [ours]
-- threshold  system_cpu_ms 5000 CPU time of the gets at which a SYSTEM queue is judged all the
--            same. [ours]
-- by         15m
-- symptom-of readlist-scrolling scanning-gets new-consumer
-- wastes     gets
-- report     valid-gets queue --per qsg --by 15m
-- next       slowest-tasks queue application
-- blame      empty gets: empty_gets
-- plot       valid_pct valid_pct
-- advice     Get with a wait instead of polling, and run no more getters than the traffic needs. If
--            the gets ask for particular messages, find out why those come late or never.
SELECT period, qsg, owner, writers AS qmgr, structure, queue, queue AS object, began,
       first_seen AS stamp, last_seen AS last_stamp, empty_gets AS size,
       iif(valid_pct < :critical_pct AND gets >= :min_gets, 'critical', 'warning') AS severity,
       printf('%.2f%% of %,d gets returned a message', valid_pct, gets) AS evidence
FROM work_figures
WHERE is_getter AND valid_pct < max(:valid_pct, :critical_pct)
  AND (gets >= :min_gets OR (gets >= 10 AND get_cpu_us >= 1000 * :min_cpu_ms))
  AND (NOT matches(queue, :except)
       OR (queue LIKE 'SYSTEM.%' AND get_cpu_us >= 1000 * :system_cpu_ms));
