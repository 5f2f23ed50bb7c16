-- A dispatcher or TLS task of the channel initiator is overloaded.
--
-- severity   warning
-- threshold  busy_pct 70 How busy one task was; more trips it. [ours]
-- threshold  min_secs 30 Shortest interval. [ours]
-- needs      SELECT DISTINCT qmgr FROM selected_qctdsp WHERE secs >= :min_secs UNION ALL SELECT
--            DISTINCT qmgr FROM selected_qctssl WHERE secs >= :min_secs
-- empty      No channel initiator statistics with a long enough interval
-- report     chinit-tasks --by interval
-- plot       peak_busy_pct busy_pct
-- advice     Raise CHIDISPS or SSLTASKS, which takes effect when the channel initiator next starts.
--            MAXCHL affects how channels are dealt to dispatchers, so a limit far above the need
--            crowds them onto the first few.
SELECT period, qsg, qmgr, iif(task_type = 'ssl', 'TLS tasks', 'dispatchers') AS object, began,
       first_seen AS stamp, last_seen AS last_stamp, busy_pct AS size,
       printf('%.1f%% busy in %s %d, with %,d requests', busy_pct,
              iif(task_type = 'ssl', 'TLS task', task_type), task_index, requests) AS evidence
FROM initiator_task_figures
WHERE task_type IN ('dispatcher', 'ssl') AND span_secs >= :min_secs AND busy_pct > :busy_pct;
