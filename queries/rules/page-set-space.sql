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
SELECT period, qsg, qmgr, pageset, 'page set ' || pageset AS object, began,
       first_seen AS stamp, last_seen AS last_stamp, peak_used_pct AS size,
       iif(times_full > :times_full, 'critical', 'warning') AS severity, times_full AS failed_calls,
       printf('%.1f%% of its %,d MB in use', peak_used_pct, round(size_mb))
         || iif(has_grown, '; it expanded', '')
         || iif(times_full > 0, '; it was found full ' || counted(times_full, 'time'), '')
         AS evidence,
       iif(peak_used_pct > :used_pct OR has_grown, NULL, 'QIS1') AS counted_in
FROM (SELECT period, qsg, qmgr, pageset, began, first_seen, last_seen, times_full, size_mb,
             peak_used_pct,
             has_expanded OR expansions > lag(expansions)
                               OVER (PARTITION BY qsg, qmgr, pageset ORDER BY period) AS has_grown
      FROM page_set_figures)
WHERE peak_used_pct > :used_pct OR has_grown OR times_full > :times_full;
