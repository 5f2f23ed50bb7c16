-- The share of a queue's gets that return a message is close to being too low.
--
-- severity   warning
-- threshold  near_pct 80 few-valid-gets' valid_pct, as a share of the queue's own; more trips it.
--            [ours]
-- by         15m
-- symptom-of readlist-scrolling readlist-nearing
-- precedes   few-valid-gets
-- wastes     gets
-- report     valid-gets queue --per qsg --by 15m
-- next       slowest-tasks queue application
-- blame      empty gets: iif(TOTAL_VALID_GETS >= 0, GET_COUNT - TOTAL_VALID_GETS, 0)
-- plot       valid_pct
-- advice     Nothing is wrong yet. Check that the getters wait rather than poll, and that they wait
--            long enough for their replies.
SELECT qsg, qmgr, structure, queue, queue AS object, stamp, last_stamp, began,
       gets - valid_gets AS size,
       printf('%.2f%% of %,d gets returned a message, against a limit of %g%%', valid_pct, gets,
              :few_valid_gets_valid_pct) AS evidence
FROM (SELECT qsg, group_concat(DISTINCT qmgr) AS qmgr, structure, queue,
             min(stamp) AS stamp, max(last_stamp) AS last_stamp, min(covers_from) AS began,
             sum(GET_COUNT) AS gets, sum(TOTAL_VALID_GETS) AS valid_gets, sum(GET_CT_US) AS cpu_us,
             100.0 * sum(TOTAL_VALID_GETS) / sum(GET_COUNT) AS valid_pct
      FROM selected_queues
      WHERE GET_COUNT > 0 AND TOTAL_VALID_GETS >= 0
        -- A share can be low only if that of some row is, and most queues have none.
        AND queue IN (SELECT queue FROM selected_queues
                      WHERE 100 * :few_valid_gets_valid_pct
                            > :near_pct * (100.0 * TOTAL_VALID_GETS / GET_COUNT))
      GROUP BY period, qsg, structure, queue, iif(structure <> '' AND qsg <> '', '', qmgr))
WHERE (gets >= :few_valid_gets_min_gets
       OR (gets >= 10 AND cpu_us >= 1000 * :few_valid_gets_min_cpu_ms))
  AND valid_pct >= :few_valid_gets_valid_pct
  AND 100 * :few_valid_gets_valid_pct > :near_pct * valid_pct
  AND (NOT matches(queue, :few_valid_gets_except)
       OR (queue LIKE 'SYSTEM.%' AND cpu_us >= 1000 * :few_valid_gets_system_cpu_ms));
