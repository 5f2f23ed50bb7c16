-- Requests to Db2 deadlocked or timed out, or a Db2 server task abended.
--
-- severity   warning
-- threshold  failures 0 Deadlocks, timeouts and abends in an interval; more trips it. [ours]
-- absent     No Db2 statistics, which only members of a queue sharing group write
-- report     db2 --by interval --wide
-- plot       deadlocks
-- advice     Take the times to the Db2 team, with the CSQ5 messages from the queue manager's job
--            log.
SELECT qsg, qmgr, 'Db2' AS object, stamp, secs, covers_from AS began,
       DEADLOCK_TIMEOUTS + DB2_TASK_ABENDS AS size, DEADLOCK_TIMEOUTS + DB2_TASK_ABENDS AS failed_calls,
       printf('%s deadlocked or timed out, and %s abended', counted(DEADLOCK_TIMEOUTS, 'request'),
              counted(DB2_TASK_ABENDS, 'task')) AS evidence,
       'Q5ST' AS counted_in
FROM selected_q5st
WHERE DEADLOCK_TIMEOUTS + DB2_TASK_ABENDS > :failures;
