-- A page set is running out of space.
--
-- EXPANSIONS may be a running total, so only a rise in it counts.
--
-- severity   warning, critical
-- threshold  used_pct 80 Share of pages in use; more trips it, as does an expansion. [ours]
-- threshold  times_full 0 Times in an interval that it was full; more is critical. [ours]
-- absent     No page set statistics, which MQ writes from version 9
-- report     page-sets pageset --by interval
-- plot       peak_used_pct used_pct
-- advice     Find its deep queue with the placement report, and drain it. Let the page set expand
--            (ALTER PSID), and check that its volumes have room. If an expansion has failed, give
--            ALTER PSID again after making room, or MQ will not retry. A queue can move to another
--            page set only while it is empty and closed.
SELECT qsg, qmgr, pageset, 'page set ' || pageset AS object, stamp, secs, covers_from AS began,
       iif(FULL_COUNT > :times_full, 'critical', 'warning') AS severity,
       used_pct AS size, FULL_COUNT AS failed_calls,
       printf('%.1f%% of its %,d pages in use', used_pct, TOTAL_PAGES)
         || iif(has_expanded, '; it expanded', '')
         || iif(FULL_COUNT > 0, '; it was found full ' || counted(FULL_COUNT, 'time'), '')
         AS evidence,
       iif(used_pct > :used_pct OR has_expanded, NULL, 'QIS1') AS counted_in
FROM (SELECT qsg, qmgr, pageset, stamp, secs, covers_from, FULL_COUNT, TOTAL_PAGES,
             100.0 * (TOTAL_PAGES - UNUSED_PAGES) / TOTAL_PAGES AS used_pct,
             EXPAND = 'Yes'
               OR EXPANSIONS > lag(EXPANSIONS) OVER (PARTITION BY qsg, qmgr, pageset
                                                     ORDER BY placed_epoch) AS has_expanded
      FROM selected_qis1
      WHERE TOTAL_PAGES > 0)
WHERE used_pct > :used_pct OR has_expanded OR FULL_COUNT > :times_full;
