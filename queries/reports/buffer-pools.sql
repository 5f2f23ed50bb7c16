-- Which buffer pools came closest to running out of buffers?
--
-- At 85% used a pool starts writing pages in the background, at 95% applications wait for the
-- writes, and at 100% they are suspended. A few synchronous writes occur even in a healthy pool.
-- Pools with no buffers are left out. To see a pool's queues, run placement with --pool.
--
-- subject Buffer pools and page sets
-- rank    peak_used_pct
-- show    buffers peak_used_pct deferred_write_hits sync_write_hits suspends
-- chart   peak_used_pct
-- draw    summary
-- empty   no pool has any buffers
SELECT period, qsg, qmgr, pool, buffers, peak_used_pct, lowest_free_buffers, deferred_write_hits,
       sync_write_hits, suspends, sync_writes, location, page_class
FROM pool_figures
ORDER BY peak_used_pct DESC, suspends DESC, qsg, qmgr, pool, period;
