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
-- needs      SELECT DISTINCT qmgr FROM selected_tasks
-- empty      No task records
-- report     commits application --by hour --wide
-- next       slowest-tasks application
-- plot       backout_pct backout_pct
-- advice     Look for a message that fails every time it is read. Set BOTHRESH and BOQNAME on the
--            queue. The queue manager does not act on them: the application must move the message
--            aside, as JMS does.
WITH reading AS MATERIALIZED (
  SELECT period AS hour, qmgr AS owner, application AS reader, queue, sum(TOTAL_VALID_GETS) AS got
  FROM selected_queues
  GROUP BY period, qmgr, application, queue
  HAVING got > 0)
SELECT qsg, qmgr, application, application AS object, stamp, last_stamp, began,
       backouts AS size, cpu_us AS extra_cpu_us, elapsed_us - cpu_us AS extra_wait_us,
       printf('%.1f%% of %,d units of work were backed out', 100.0 * backouts / units, units)
         || iif(routine > 0, printf(', not counting %s as channels ended',
                                    counted(routine, 'backout')), '')
         || coalesce((SELECT printf('; it got %s from %s', counted(got, 'message'), queue)
                      FROM reading WHERE hour = period AND owner = qmgr AND reader = application
                      ORDER BY got DESC, queue LIMIT 1), '') AS evidence
FROM (SELECT *, recorded - routine AS backouts, commits + recorded - routine AS units
      FROM (SELECT period, qsg, qmgr, application, min(stamp) AS stamp,
                   max(last_stamp) AS last_stamp, min(covers_from) AS began,
                   sum(COMMIT_COUNT) AS commits, sum(BACKOUT_COUNT) AS recorded,
                   sum(BACKOUT_ET_US) AS elapsed_us, sum(BACKOUT_CT_US) AS cpu_us,
                   min(sum(BACKOUT_COUNT),
                       :per_channel_end * sum(iif(APPL_TYPE = 'CHIN', TASK_ENDED, 0))) AS routine
            FROM selected_tasks
            WHERE COMMIT_COUNT >= 0 AND BACKOUT_COUNT >= 0
            GROUP BY period, qsg, qmgr, application))
WHERE (units >= :min_units OR elapsed_us >= 1000 * :min_elapsed_ms)
  AND 100.0 * backouts / units > :backout_pct;
