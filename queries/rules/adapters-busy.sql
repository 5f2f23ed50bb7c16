-- Every adapter of the channel initiator is in use, so requests may queue for one.
--
-- severity   warning
-- threshold  busy_pct 1 How busy the least used adapter was; this or more trips it. [IBM MQ
--            documentation]
-- threshold  min_secs 30 Shortest interval. [ours]
-- symptom-of readlist-scrolling unindexed-gets scanning-gets repeated-browsing slow-log-writes
-- needs      SELECT DISTINCT qmgr FROM selected_qctadp WHERE secs >= :min_secs
-- empty      No channel initiator statistics with a long enough interval
-- report     chinit-tasks --by interval
-- plot       busy_pct
-- advice     First rule out slow gets that scan, and slow log writes, since each holds an adapter.
--            If all were busy for most of the interval, raise CHIADAPS, which takes effect when the
--            channel initiator next starts.
SELECT qsg, qmgr, 'adapters' AS object, min(began) AS began, min(first_seen) AS stamp,
       min(coalesce(busy_pct, 0)) AS size,
       printf('The least used of %d adapters was %.1f%% busy, and the most used %.1f%%',
              count(task_index), min(coalesce(busy_pct, 0)), max(busy_pct)) AS evidence
FROM initiator_task_figures
WHERE task_type = 'adapter' AND span_secs >= :min_secs
GROUP BY period, qsg, qmgr
HAVING size >= :busy_pct;
