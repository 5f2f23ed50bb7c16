-- The points to which lines are fitted, for each level and span.
--
-- Spans of 91 and 28 days have the ordinary days, less quiet weekdays and lone spikes, and may have
-- one step. Spans of 5, 10 and 20 have every whole day, and look for a leak: so the level has to be
-- at a new height, or to have been nearly full before. The span of 400 has the month ends, which
-- are taken to be 30.44 days apart.
WITH
  weekly AS (
    SELECT series, day, x, y, month, capacity, is_whole, is_ordinary, month_peak,
           y - lag(y) OVER weeks AS rise, y - lead(y) OVER weeks AS fall, avg(y) OVER weeks AS usual
    FROM level_days
    WHERE x > -91 OR month_peak
    WINDOW weeks AS (PARTITION BY series, is_ordinary, day % 7 ORDER BY day
                     ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)),
  judged AS (
    SELECT series, day, x, y, month_peak, max(y) OVER one > min(y) OVER one AS varies,
           is_ordinary AND usual >= 0.7 * max(usual) FILTER (WHERE is_ordinary) OVER one
             AND NOT coalesce(rise * fall > 0 AND min(abs(rise), abs(fall))
                              > 4 * avg(abs(rise)) FILTER (WHERE is_ordinary) OVER one, 0)
             AS is_usual,
           is_whole AND max(y) FILTER (WHERE x <= -2) OVER one
             NOT BETWEEN max(y) FILTER (WHERE x > -2) OVER one
                     AND coalesce(0.9 * max(capacity) OVER one, 1e300) AS may_leak,
           30.44 * (month - max(month) FILTER (WHERE month_peak) OVER one)
             + max(x) FILTER (WHERE month_peak) OVER one AS even_x,
           max(x) FILTER (WHERE month_peak) OVER one > -35 AS has_month_ends
    FROM weekly
    WINDOW one AS (PARTITION BY series)),
  points AS MATERIALIZED (
    SELECT series, span, iif(span IN (28, 91), day % 7, -1) AS weekday,
           iif(span = 400, even_x, x) AS x, y
    FROM judged CROSS JOIN (SELECT column1 AS span FROM (VALUES (5), (10), (20), (28), (91), (400)))
    CROSS JOIN multitude
    WHERE varies AND CASE WHEN span < 28 THEN may_leak AND x >= -span
                          WHEN span < 400 THEN is_usual AND x > -span
                          ELSE month_peak AND has_month_ends END),
  -- The step is the one that would take most from the squared error of a line with no step. Sums
  -- from the last day backwards give that for every day at once.
  centred AS (
    SELECT series, span, x, y, x - avg(x) OVER alike AS dx, y - avg(y) OVER alike AS dy,
           (2.0 * row_number() OVER alike - 1) / count(*) OVER alike AS absorbed
    FROM points
    WHERE weekday >= 0
    WINDOW alike AS (PARTITION BY series, span, weekday ORDER BY x DESC
                     ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)),
  tails AS (
    SELECT series, span, x, sum(dx) OVER tail AS tail_x, sum(dy) OVER tail AS tail_y,
           sum(1 - absorbed) OVER tail AS tail_size, count(*) OVER tail AS tail_days,
           dx - lead(dx) OVER tail AS jump_x, dy - lead(dy) OVER tail AS jump_y,
           sum(dx * dx) OVER whole AS xx, sum(dx * dy) OVER whole AS xy,
           sum(dy * dy) OVER whole AS yy, count(*) OVER whole AS n, avg(y) OVER whole AS mean_y
    FROM centred
    WINDOW tail AS (PARTITION BY series, span ORDER BY x DESC),
           whole AS (tail ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)),
  candidates AS (
    SELECT series, span, x, n, mean_y, jump_y - jump_x * xy / xx AS jump,
           yy - xy * xy / xx AS error,
           (tail_y - tail_x * xy / xx) / (tail_size - tail_x * tail_x / xx) AS height,
           tail_size - tail_x * tail_x / xx AS freedom
    FROM tails
    WHERE tail_days < n AND tail_size - tail_x * tail_x / xx > 0.01),
  -- A level that wanders also fits better with a step, so the step has to be sudden.
  steps AS MATERIALIZED (
    SELECT series, span, x AS step_x
    FROM (SELECT *, max(height * height * freedom) AS gain, total(jump * jump) AS jumps
          FROM candidates GROUP BY series, span)
    CROSS JOIN multitude
    WHERE gain * max(3, n - 9) > 30 * (error - gain) AND abs(height) > 0.01 * mean_y
      AND jump * jump * max(3, n - 9) > 12 * (jumps - jump * jump))
SELECT series, span, weekday, step_x, coalesce(x >= step_x, 1) AS is_after, x, y
FROM points LEFT JOIN steps USING (series, span);
