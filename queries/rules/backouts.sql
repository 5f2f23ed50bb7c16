-- An application backs out much of its work.
--
-- A healthy channel's task ends with two backouts, or a commit and a backout, that undo nothing.
--
-- severity   warning
-- threshold  backout_pct 5 Backouts as a share of commits and backouts; more trips it. [ours]
-- threshold  min_units 1000 Fewest commits and backouts in an hour. [ours]
-- threshold  min_elapsed_ms 1000 Time spent backing out that passes that floor too. [ours]
-- threshold  per_channel_end 2 Backouts not counted for each channel task that ended. [ours]
-- by         hour
-- needs      SELECT DISTINCT qmgr FROM selected_queue_tasks
-- empty      No task records
-- report     commits application --by hour --wide
-- next       slowest-tasks application
-- plot       backout_pct backout_pct
-- advice     Look for a message that fails every time it is read. Set BOTHRESH and BOQNAME on the
--            queue. The queue manager does not act on them: the application must move the message
--            aside, as JMS does.
WITH reading AS MATERIALIZED (
  SELECT period AS hour, qmgr AS home, application AS reader, queue, valid_gets
  FROM work_figures
  WHERE valid_gets > 0)
SELECT qsg, qmgr, application, application AS object, began, first_seen AS stamp,
       last_seen AS last_stamp, backouts - routine AS size, backout_cpu_us AS extra_cpu_us,
       backout_us - backout_cpu_us AS extra_wait_us,
       printf('%.1f%% of %,d units of work were backed out',
              100.0 * (backouts - routine) / (units_of_work - routine), units_of_work - routine)
         || iif(routine > 0, printf(', not counting %s as channels ended',
                                    counted(routine, 'backout')), '')
         || coalesce((SELECT printf('; it got %s from %s', counted(valid_gets, 'message'), queue)
                      FROM reading WHERE hour = period AND home = qmgr AND reader = application
                      ORDER BY valid_gets DESC, queue LIMIT 1), '') AS evidence
FROM (SELECT period, qsg, qmgr, application, began, first_seen, last_seen, units_of_work, backouts,
             backout_us, backout_cpu_us, min(backouts, :per_channel_end * channel_ends) AS routine
      FROM work_figures)
WHERE (units_of_work - routine >= :min_units OR backout_us >= 1000 * :min_elapsed_ms)
  AND 100.0 * (backouts - routine) > :backout_pct * (units_of_work - routine);
