-- A backout or restart had to go back to the archive logs.
--
-- severity   warning
-- threshold  reads 0 Archive log reads in an interval; more trips it. [ours]
-- threshold  delayed_pct 1 Share of log reads delayed by tape contention; more trips it too. [IBM
--            MQ documentation]
-- symptom-of restart backouts
-- report     log --by interval --wide
-- plot       archive_reads
-- advice     Commit more often, and keep enough active log for the longest unit of work. If tapes
--            are contended, raise MAXRTU.
SELECT period, qsg, qmgr, 'log' AS object, began,
       first_seen AS stamp, last_seen AS last_stamp, archive_reads AS size, 'QJST' AS counted_in,
       printf('%,d of %,d log reads went to an archive, and %,d waited for a tape', archive_reads,
              buffer_reads + active_reads + archive_reads, tape_delays) AS evidence
FROM log_figures
WHERE archive_reads > :reads
   OR 100.0 * tape_delays / (buffer_reads + active_reads + archive_reads) > :delayed_pct;
