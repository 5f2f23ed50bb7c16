-- Tasks waited because every log buffer was full.
--
-- severity   warning
-- threshold  waits 0 Waits in an interval; more trips it. [IBM MQ documentation]
-- symptom-of slow-log-writes log-task-busy
-- report     log --by interval
-- plot       buffer_waits
-- advice     Check that the log disks keep up. If they do, raise OUTBUFF in CSQ6LOGP, which needs a
--            restart.
SELECT qsg, qmgr, 'log' AS object, stamp, secs, covers_from AS began,
       UNAVAILABLE_BUFFER_COUNT AS size,
       counted(UNAVAILABLE_BUFFER_COUNT, 'wait') || ' for a log buffer' AS evidence,
       'QJST' AS counted_in
FROM selected_qjst
WHERE UNAVAILABLE_BUFFER_COUNT > :waits;
