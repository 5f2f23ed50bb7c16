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
SELECT qsg, qmgr, kind || 's' AS object, stamp, secs, covers_from AS began,
       busy_pct AS size,
       printf('%.1f%% busy in %s %d, with %,d requests', busy_pct, kind, TASK_INDEX, REQUEST_COUNT)
         AS evidence
FROM (SELECT *, 100 * TASK_ELAPSED_TIME_US / (TASK_ELAPSED_TIME_US + TASK_WAIT_TIME_US) AS busy_pct
      FROM (SELECT 'dispatcher' AS kind, qsg, qmgr, stamp, secs,
                   covers_from, TASK_INDEX, REQUEST_COUNT,
                   TASK_ELAPSED_TIME_US, TASK_WAIT_TIME_US
            FROM selected_qctdsp
            UNION ALL
            SELECT 'TLS task', qsg, qmgr, stamp, secs, covers_from, TASK_INDEX, REQUEST_COUNT,
                   TASK_ELAPSED_TIME_US, TASK_WAIT_TIME_US
            FROM selected_qctssl))
WHERE secs >= :min_secs AND busy_pct > :busy_pct;
