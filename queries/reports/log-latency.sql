-- Is one copy of the log slow?
--
-- A commit of persistent work waits for the slower copy. Single-page writes are the best measure of
-- the disks, since the time of a multi-page write depends on its size. A slowest write whose own
-- timestamp is before the interval is left out.
--
-- subject Log
-- rank    mean_single_page_us
-- show    writes mean_single_page_us max_single_page_us mean_multiple_page_us max_multiple_page_us
-- chart   mean_single_page_us
-- empty   nothing was written to the log
SELECT period, qsg, qmgr, log_copy, writes, single_page_writes, mean_single_page_us,
       max_single_page_us, multiple_page_writes, mean_multiple_page_us, max_multiple_page_us,
       pages_per_write, slowest_log
FROM log_copy_figures
WHERE writes > 0
ORDER BY mean_single_page_us DESC, writes DESC, qsg, qmgr, log_copy, period;
