-- Which queues are searched without the help of an index?
--
-- A get for a particular message reads down the queue unless INDXTYPE names the field that it
-- matches on, and a selector mostly does so even then. A private queue shows the search as skipped
-- messages, a shared one as more than three READLISTs for each get. Queues with no sign of a search
-- are left out.
--
-- subject Queues
-- adds    up
-- rank    steps_per_get
-- show    reason specific_gets steps_per_get max_depth
-- chart   steps_per_get
-- empty   no queue was searched: gets took the next message, or found theirs by an index
-- column  reason  Why the queue is listed: "no index" for specific gets without one, else
--           "selector", even if the queue was opened before the selected time, else "scanned".
-- merge   none gets readlists max_depth
WITH
  selecting AS MATERIALIZED (SELECT * FROM selector_tasks),
  -- Summaries do not tell tasks apart, so there a selector is carried forward by its queue.
  summarised AS MATERIALIZED (
    SELECT qmgr AS holder, queue AS selected_queue FROM work_figures
    WHERE selector_opens > 0 AND first_seen < (SELECT SINCE FROM horizons WHERE GRAIN = 'detail')),
  searches AS (
    SELECT period, qsg, qmgr, queue, index_type, any_structure, gets, specific_gets, selector_opens,
           skipped_messages, skipped_pages, readlists, steps_per_get, cpu_per_get_us, max_depth,
           opens, getting_tasks, first_seen, last_seen,
           (qmgr, queue) IN (SELECT holder, selected_queue FROM summarised) AS had_selector
    FROM work_figures)
SELECT period, qsg, qmgr, queue, index_type, any_structure AS structure,
       CASE WHEN index_type = 'None' AND specific_gets > 0 THEN 'no index'
            WHEN selector_opens > 0 THEN 'selector'
            WHEN skipped_messages > 0 OR readlists > 3 * gets
              THEN iif(opens < getting_tasks
                         AND (had_selector
                              OR EXISTS (SELECT 1 FROM selecting
                                         WHERE selected_queue = queue AND qmgr IN (holder, '')
                                           AND since <= last_seen AND until >= first_seen)),
                       'selector', 'scanned')
       END AS reason,
       gets, specific_gets, selector_opens, skipped_messages, skipped_pages, readlists,
       steps_per_get, cpu_per_get_us, max_depth
FROM searches
WHERE reason IS NOT NULL
ORDER BY steps_per_get DESC, specific_gets DESC, qsg, qmgr, queue, index_type, period;
