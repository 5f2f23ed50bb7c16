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
-- blame      empty gets: empty_gets
-- plot       valid_pct
-- advice     Nothing is wrong yet. Check that the getters wait rather than poll, and that they wait
--            long enough for their replies.
SELECT period, qsg, owner, writers AS qmgr, structure, queue, queue AS object, began,
       first_seen AS stamp, last_seen AS last_stamp, empty_gets AS size,
       printf('%.2f%% of %,d gets returned a message, against a limit of %g%%', valid_pct, gets,
              :few_valid_gets_valid_pct) AS evidence
FROM work_figures
WHERE is_getter AND valid_pct >= :few_valid_gets_valid_pct
  AND 100 * :few_valid_gets_valid_pct > :near_pct * valid_pct
  AND (gets >= :few_valid_gets_min_gets
       OR (gets >= 10 AND get_cpu_us >= 1000 * :few_valid_gets_min_cpu_ms))
  AND (NOT matches(queue, :few_valid_gets_except)
       OR (queue LIKE 'SYSTEM.%' AND get_cpu_us >= 1000 * :few_valid_gets_system_cpu_ms));
