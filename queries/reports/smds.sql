-- Do the shared message data sets have enough space and buffers?
--
-- Each member has its own data set and buffers for a structure, so with --per qsg the sizes and
-- peaks are those of the largest or worst one. Structures with no data set are left out.
--
-- subject Coupling facility
-- rank    peak_used_pct
-- show    peak_used_pct failed_allocations buffer_waits saved_read_pct mean_write_us
-- chart   peak_used_pct
-- absent  MQ writes these statistics only where a structure offloads to data sets
-- empty   no structure has a shared message data set in use
SELECT period, qsg, qmgr, structure, size_blocks, peak_used_pct, failed_allocations, buffers,
       lowest_free_buffers, buffer_waits, buffer_wait_us, peak_waiters, read_requests, saved_reads,
       saved_read_pct, writes, mean_write_us, mean_read_us, mean_busy_buffer_us
FROM smds_figures
WHERE size_blocks + buffers + failed_allocations + read_requests + writes > 0
ORDER BY peak_used_pct DESC, buffer_waits DESC, qsg, qmgr, structure, period;
