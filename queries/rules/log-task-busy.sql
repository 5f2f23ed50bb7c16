-- The log task is close to the most that it can write.
--
-- severity   warning, critical
-- threshold  busy_pct 80 Share of the interval that it was busy; more trips it. [ours]
-- threshold  critical_pct 95 This or more is critical. [ours]
-- threshold  min_secs 30 Shortest interval. [ours]
-- symptom-of slow-log-writes
-- needs      SELECT DISTINCT qmgr FROM log_figures WHERE period NOTNULL AND timed_us >= 1e6 *
--            :min_secs
-- empty      No log statistics with idle time and a long enough interval
-- report     log --by interval
-- plot       peak_busy_pct busy_pct
-- advice     Put the active logs on faster disks, or stripe them. If they are fast already, split
--            the persistent work between queue managers.
SELECT period, qsg, qmgr, 'log' AS object, began,
       first_seen AS stamp, last_seen AS last_stamp, busy_pct AS size,
       iif(busy_pct >= :critical_pct, 'critical', 'warning') AS severity,
       printf('%.1f%% busy, writing %.1f MB/s to each copy', busy_pct, 1e6 * written_mb / timed_us)
         AS evidence
FROM log_figures
WHERE timed_us >= 1e6 * :min_secs AND (busy_pct > :busy_pct OR busy_pct >= :critical_pct);
