-- Are messages spilling to disk, or being scanned?
--
-- Reads mean that messages left the pool before they were got. Many requests for old pages for each
-- new one suggest that queues are being scanned. Hash changes in over a fifth of the steals are a
-- sign of contention. Pools with no buffers are left out.
--
-- subject Buffer pools and page sets
-- rank    ios_per_sec
-- show    reads writes sync_writes ios_per_sec old_per_new_page hash_change_pct
-- chart   ios_per_sec
-- empty   no pool has any buffers
SELECT period, qsg, qmgr, pool, reads, writes, sync_writes, ios_per_sec, pages_written,
       reads_per_page_written, old_page_requests, new_page_requests, old_per_new_page, steals,
       hash_changes, hash_change_pct, covered_secs
FROM pool_figures
ORDER BY is_fleeting, ios_per_sec DESC, reads + writes DESC, old_page_requests DESC, qsg,
         qmgr, pool, period;
