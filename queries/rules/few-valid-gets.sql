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
-- blame      empty gets: iif(TOTAL_VALID_GETS >= 0, GET_COUNT - TOTAL_VALID_GETS, 0)
-- plot       valid_pct valid_pct
-- advice     Get with a wait instead of polling, and run no more getters than the traffic needs. If
--            the gets ask for particular messages, find out why those come late or never.
SELECT qsg, qmgr, structure, queue, queue AS object, stamp, last_stamp, began,
       iif(valid_pct < :critical_pct AND gets >= :min_gets, 'critical', 'warning') AS severity,
       gets - valid_gets AS size,
       printf('%.2f%% of %,d gets returned a message', valid_pct, gets) AS evidence
FROM (SELECT qsg, group_concat(DISTINCT qmgr) AS qmgr, structure, queue,
             min(stamp) AS stamp, max(last_stamp) AS last_stamp, min(covers_from) AS began,
             sum(GET_COUNT) AS gets, sum(TOTAL_VALID_GETS) AS valid_gets, sum(GET_CT_US) AS cpu_us,
             100.0 * sum(TOTAL_VALID_GETS) / sum(GET_COUNT) AS valid_pct
      FROM selected_queues
      WHERE GET_COUNT > 0 AND TOTAL_VALID_GETS >= 0
        -- A share can be low only if that of some row is, and most queues have none.
        AND queue IN (SELECT queue FROM selected_queues
                      WHERE 100.0 * TOTAL_VALID_GETS / GET_COUNT < max(:valid_pct, :critical_pct))
      GROUP BY period, qsg, structure, queue, iif(structure <> '' AND qsg <> '', '', qmgr))
WHERE (gets >= :min_gets OR (gets >= 10 AND cpu_us >= 1000 * :min_cpu_ms))
  AND valid_pct < max(:valid_pct, :critical_pct)
  AND (NOT matches(queue, :except) OR (queue LIKE 'SYSTEM.%' AND cpu_us >= 1000 * :system_cpu_ms));
