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
-- blame      READLISTs: readlists
-- plot       readlists_per_move
-- advice     Nothing is wrong yet, but the cost of a search grows with depth. Look for a message
--            selector, and for messages that nobody collects.
SELECT period, qsg, owner, writers AS qmgr, structure, queue, queue AS object, began,
       first_seen AS stamp, last_seen AS last_stamp, readlists_per_message AS size,
       printf('%.2f READLISTs for each message taken (%,d for %,d), against a limit of %g',
              readlists_per_message, readlists, found_messages, :readlist_scrolling_per_move)
         AS evidence
FROM work_figures
WHERE structure <> '' AND is_getter AND readlists >= :readlist_scrolling_min_per_get * gets
  AND readlists_per_message > :near_pct * :readlist_scrolling_per_move / 100
  AND readlists_per_message <= :readlist_scrolling_per_move
  AND (readlists >= :readlist_scrolling_min_readlists
       OR get_cpu_us >= 1000 * :readlist_scrolling_min_cpu_ms
       OR get_us >= 1000 * :readlist_scrolling_min_elapsed_ms);
