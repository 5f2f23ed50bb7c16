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
SELECT qsg, qmgr, 'log' AS object, stamp, secs, covers_from AS began,
       LOG_READ_ARCHIVE_LOG AS size,
       printf('%,d of %,d log reads went to an archive, and %,d waited for a tape',
              LOG_READ_ARCHIVE_LOG, reads, TAPE_CONTENTION_DELAYS) AS evidence,
       'QJST' AS counted_in
FROM (SELECT qsg, qmgr, stamp, secs, covers_from, LOG_READ_ARCHIVE_LOG, TAPE_CONTENTION_DELAYS,
             LOG_READ_OUTPUT_BUFFER + LOG_READ_ACTIVE_LOG + LOG_READ_ARCHIVE_LOG AS reads
      FROM selected_qjst)
WHERE LOG_READ_ARCHIVE_LOG > :reads OR 100.0 * TAPE_CONTENTION_DELAYS / reads > :delayed_pct;
