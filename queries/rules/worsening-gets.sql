-- A queue's gets are growing steadily worse, toward scrolling or too few valid gets.
--
-- A least-squares line through the latest hours, and another through the latest days. The limits
-- and floors are those of readlist-scrolling and few-valid-gets. READLISTs are left out where empty
-- gets account for them.
--
-- severity   warning
-- threshold  points 6 The latest hours, or days, with enough gets, that the trend is drawn through.
--            [ours]
-- threshold  fit 0.8 Least R squared of that line. [ours]
-- threshold  horizon 6 Hours, or days, within which the line has to reach the limit. [ours]
-- threshold  waiting_pct 50 The valid share must have fallen below this. A server that waits falls
--            this far as it grows idle. [colinpaice.blog]
-- by         hour
-- precedes   readlist-scrolling few-valid-gets
-- needs      SELECT 1 WHERE (SELECT count(DISTINCT period) FROM selected_queues) >= :points
-- empty      The task records cover too few hours to show a trend
-- report     valid-gets queue --per qsg --by hour
-- next       slowest-tasks queue application
-- blame      READLISTs: readlists
-- blame      empty gets: empty_gets
-- advice     Act before it reaches the limit: look for a queue that is growing deeper, a new
--            selector, or more getters than the traffic needs.
WITH hours AS MATERIALIZED (
  SELECT period, qsg, owner AS home, writers AS qmgr, structure, queue, began, first_seen AS stamp,
         last_seen AS last_stamp, gets, valid_gets, valid_pct, get_cpu_us AS cpu_us,
         iif(structure <> '', readlists, 0) AS readlists, found_messages
  FROM work_figures
  WHERE is_getter),
-- x is time in steps, and y is READLISTs for each message, or the valid share.
points AS (
  SELECT qsg, home, structure, queue, step.column1 AS step, measure.column1 AS is_readlists,
         strftime('%s', period) / step.column2 AS x,
         iif(measure.column1, 1.0 * sum(readlists) / sum(found_messages),
             100.0 * sum(valid_gets) / sum(gets)) AS y,
         group_concat(DISTINCT qmgr) AS qmgr, min(stamp) AS stamp, max(last_stamp) AS last_stamp,
         min(began) AS began
  FROM hours, (VALUES ('hour', 3600), ('day', 86400)) AS step, (VALUES (0), (1)) AS measure
  WHERE iif(measure.column1, readlists > 0,
            queue IN (SELECT queue FROM hours WHERE valid_pct < :waiting_pct)
              AND (NOT matches(queue, :few_valid_gets_except)
                   OR (queue LIKE 'SYSTEM.%' AND cpu_us >= 1000 * :few_valid_gets_system_cpu_ms)))
  GROUP BY qsg, home, structure, queue, step, is_readlists, x
  HAVING iif(is_readlists,
             (sum(readlists) >= :readlist_scrolling_min_readlists
              OR sum(cpu_us) >= 1000 * :readlist_scrolling_min_cpu_ms)
               AND sum(readlists) >= :readlist_scrolling_min_per_get * sum(gets) AND y IS NOT NULL,
             sum(gets) >= :few_valid_gets_min_gets
               OR (sum(gets) >= 10 AND sum(cpu_us) >= 1000 * :few_valid_gets_min_cpu_ms))),
latest AS (
  SELECT *, row_number() OVER series AS age, x - first_value(x) OVER series AS t
  FROM points
  WINDOW series AS (PARTITION BY qsg, home, structure, queue, step, is_readlists ORDER BY x DESC)),
lines AS (
  SELECT qsg, structure, queue, step, is_readlists, group_concat(DISTINCT qmgr) AS qmgr,
         min(stamp) AS stamp, max(last_stamp) AS last_stamp, min(began) AS began,
         sum(y * (age = :points)) AS first_y, sum(y * (age = 1)) AS last_y,
         iif(is_readlists, :readlist_scrolling_per_move, :few_valid_gets_valid_pct) AS bound,
         avg(t * y) - avg(t) * avg(y) AS covariance, avg(t * t) - avg(t) * avg(t) AS t_variance,
         avg(y * y) - avg(y) * avg(y) AS y_variance
  FROM latest
  WHERE age <= :points
  GROUP BY qsg, home, structure, queue, step, is_readlists
  HAVING count(*) = :points)
SELECT qsg, qmgr, structure, queue, queue AS object, stamp, last_stamp, began,
       iif(is_readlists, 'cf-gets', 'valid-gets') || ' queue --per qsg --by ' || step AS report,
       iif(is_readlists, 'READLISTs', 'empty gets') AS blame,
       :horizon - steps_left AS size,
       printf(iif(is_readlists, 'READLISTs for each message rose from %.2f to %.2f',
                  'Valid gets fell from %.1f%% to %.1f%%'), first_y, last_y)
         || printf(' over %d %ss; at that pace the limit of %g is %.1f %ss away', :points, step,
                   bound, steps_left, step) AS evidence
FROM (SELECT *, (bound - last_y) * t_variance / covariance AS steps_left FROM lines)
WHERE iif(is_readlists, covariance > 0, covariance < 0 AND last_y < :waiting_pct)
  AND steps_left BETWEEN 0 AND :horizon
  AND covariance * covariance >= :fit * t_variance * y_variance;
