-- Which page sets are filling up, or slow?
--
-- Use is measured at the end of each interval, so a page set can have been full in between. Page
-- sets with no pages are left out. To see a page set's queues, run placement with --pageset.
--
-- subject Buffer pools and page sets
-- rank    peak_used_pct
-- show    pool size_mb peak_used_pct times_full mean_read_us mean_deferred_write_us
-- chart   peak_used_pct
-- empty   no page set has any pages
SELECT period, qsg, qmgr, pageset, any_pool AS pool, size_mb, peak_used_pct, times_full, expansions,
       reads, mean_read_us, deferred_writes, mean_deferred_write_us, sync_writes, mean_sync_write_us
FROM page_set_figures
ORDER BY peak_used_pct DESC, times_full DESC, qsg, qmgr, pageset, period;
