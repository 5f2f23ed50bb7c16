-- A shared queue is close to the level at which its gets count as scrolling.
--
-- severity   warning
-- threshold  near_pct 80 READLISTs for each message, as a share of readlist-scrolling's per_move;
--            more trips it. [ours]
-- by         15m
-- precedes   readlist-scrolling
-- needs      SELECT 1 FROM selected_queues WHERE structure <> '' AND GET_COUNT > 0 AND
--            CFCOUNT_GET_READLIST IS NOT NULL
-- empty      No task record shows a get from a shared queue
-- wastes     gets
-- report     cf-gets queue --per qsg --by 15m
-- next       slowest-tasks queue application
-- blame      READLISTs: CFCOUNT_GET_READLIST
-- plot       readlists_per_move
-- advice     Nothing is wrong yet, but the cost of a search grows with depth. Look for a message
--            selector, and for messages that nobody collects.
SELECT qsg, qmgr, structure, queue, queue AS object, stamp, last_stamp, began,
       per_move AS size,
       printf('%.2f READLISTs for each message taken (%,d for %,d), against a limit of %g',
              per_move, readlists, messages, :readlist_scrolling_per_move) AS evidence
FROM (SELECT qsg, group_concat(DISTINCT qmgr) AS qmgr, structure, queue,
             min(stamp) AS stamp, max(last_stamp) AS last_stamp, min(covers_from) AS began,
             sum(GET_COUNT) AS gets, sum(CFCOUNT_GET_READLIST) AS readlists,
             sum(GET_CT_US) AS cpu_us, sum(GET_ET_US) AS elapsed_us,
             max(sum(CFCOUNT_GET_MOVE), sum(TOTAL_VALID_GETS)) AS messages,
             1.0 * sum(CFCOUNT_GET_READLIST) / max(sum(CFCOUNT_GET_MOVE), sum(TOTAL_VALID_GETS), 1)
               AS per_move
      FROM selected_queues
      WHERE structure <> '' AND GET_COUNT > 0 AND TOTAL_VALID_GETS >= 0
      GROUP BY period, qsg, structure, queue, iif(structure <> '' AND qsg <> '', '', qmgr))
WHERE (readlists >= :readlist_scrolling_min_readlists
       OR cpu_us >= 1000 * :readlist_scrolling_min_cpu_ms
       OR elapsed_us >= 1000 * :readlist_scrolling_min_elapsed_ms)
  AND readlists >= :readlist_scrolling_min_per_get * gets
  AND per_move > :near_pct * :readlist_scrolling_per_move / 100
  AND per_move <= :readlist_scrolling_per_move;
