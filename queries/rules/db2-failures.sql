-- Requests to Db2 deadlocked or timed out, or a Db2 server task abended.
--
-- severity   warning
-- threshold  failures 0 Deadlocks, timeouts and abends in an interval; more trips it. [ours]
-- absent     No Db2 statistics, which only members of a queue sharing group write
-- report     db2 --by interval --wide
-- plot       deadlocks
-- advice     Take the times to the Db2 team, with the CSQ5 messages from the queue manager's job
--            log.
SELECT period, qsg, qmgr, 'Db2' AS object, began,
       first_seen AS stamp, last_seen AS last_stamp, deadlocks + task_abends AS size,
       deadlocks + task_abends AS failed_calls, 'Q5ST' AS counted_in,
       printf('%s deadlocked or timed out, and %s abended', counted(deadlocks, 'request'),
              counted(task_abends, 'task')) AS evidence
FROM db2_figures
WHERE size > :failures;
