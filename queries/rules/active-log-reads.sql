-- A long backout read its records back from the active log.
--
-- A short backout finds its records in the log buffers. A restart, or the recovery of a structure,
-- reads the active log too.
--
-- severity   warning
-- threshold  reads 10000 Active log reads in an interval; more trips it. An ordinary restart makes
--            about a thousand. [ours]
-- symptom-of restart backouts
-- report     log --by interval --wide
-- plot       active_reads reads
-- advice     Unless the queue manager was restarting or recovering, find the application in the
--            commits report, by its backout time, or in CSQJ160I in the job log. Have it commit
--            more often: its messages are out of reach until the backout ends.
SELECT period, qsg, qmgr, 'log' AS object, began,
       first_seen AS stamp, last_seen AS last_stamp, active_reads AS size, 'QJST' AS counted_in,
       printf('%,d log reads went to the active log, and %,d were met from the buffers',
              active_reads, buffer_reads) AS evidence
FROM log_figures
WHERE active_reads > :reads;
