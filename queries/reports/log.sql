-- Is logging the limit on throughput?
--
-- Volumes are for one copy of the log: LOG_CI counts both, so the usual formula gives double. One
-- task writes the log, so as it nears 100% busy, persistent work can go no faster. With --per qsg,
-- volumes and rates are the group's, and busy_pct is the mean of its members.
--
-- subject Log
-- by      hour
-- rank    busy_pct
-- show    mb_per_sec busy_pct peak_busy_pct checkpoints_per_hour buffer_waits
-- chart   mb_per_sec busy_pct
-- draw    summary
-- merge   busy_pct = mean by covered_secs
SELECT period, qsg, qmgr, written_mb, mb_per_sec, peak_mb_per_sec, busy_pct, peak_busy_pct,
       checkpoints, checkpoints_per_hour, buffer_waits, buffer_reads, active_reads, archive_reads,
       tape_delays, covered_secs, paged_buffers, failed_expansions, delayed_reads
FROM log_figures
ORDER BY is_fleeting, busy_pct DESC, mb_per_sec DESC, qsg, qmgr, period;
