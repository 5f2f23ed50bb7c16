-- Tasks waited because every log buffer was full.
--
-- severity   warning
-- threshold  waits 0 Waits in an interval; more trips it. [IBM MQ documentation]
-- symptom-of slow-log-writes log-task-busy
-- report     log --by interval
-- plot       buffer_waits
-- advice     Check that the log disks keep up. If they do, raise OUTBUFF in CSQ6LOGP, which needs a
--            restart.
SELECT period, qsg, qmgr, 'log' AS object, began,
       first_seen AS stamp, last_seen AS last_stamp, buffer_waits AS size, 'QJST' AS counted_in,
       counted(buffer_waits, 'wait') || ' for a log buffer' AS evidence
FROM log_figures
WHERE buffer_waits > :waits;
