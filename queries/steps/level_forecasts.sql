-- The outlook of each level: the one forecast that reports and rules share.
--
-- It has the columns of the forecast report, unrounded, and a few more. `member` and `name` are the
-- queue manager and the object whatever --per says. `peak` is the highest level in `recorded_days`.
-- `growth` is the slope of steady growth, or 0 where there is none, or NULL where the history
-- cannot tell. A statement that reads this has to say "reads day".
WITH
  objects AS MATERIALIZED (
    SELECT series, report_period, period_step, qsg, qmgr, member, resource, object, unit,
           limit_kind,
           min(day) AS first_day, max(day) AS last_day, max(y) AS peak,
           count(*) FILTER (WHERE is_ordinary AND x > -91) AS days_seen,
           max(y) FILTER (WHERE x > -7 OR is_latest_peak) AS level,
           max(x) FILTER (WHERE is_latest_peak) AS month_end_x,
           max(y) FILTER (WHERE is_latest_peak) AS month_end_y,
           max(x = 0 AND y >= capacity) AS is_full,
           -- It is emptied from time to time, and has neither come near its limit nor grown since.
           max(x) FILTER (WHERE has_dropped) - min(x) FILTER (WHERE has_dropped) > 14
             AND max(y) FILTER (WHERE x BETWEEN -90 AND -7)
                 BETWEEN 0.95 * max(y) FILTER (WHERE x > -7)
                     AND coalesce(0.9 * max(capacity), 1e300) AS is_emptied,
           -- A limit that the object has since passed is a limit no longer.
           max(capacity) FILTER (WHERE x = capacity_x AND (x = 0 OR capacity >= last_y)) AS capacity
    FROM (SELECT *, x > -35 AND x = max(x) FILTER (WHERE month_peak) OVER one AS is_latest_peak,
                 max(x) FILTER (WHERE capacity > 0) OVER one AS capacity_x,
                 max(y) FILTER (WHERE x = 0) OVER one AS last_y,
                 is_ordinary AND x > -91
                   AND lag(y) OVER (PARTITION BY series, is_ordinary, day % 7 ORDER BY day) - y
                       > 0.4 * max(y) FILTER (WHERE is_ordinary) OVER one AS has_dropped
          FROM level_days
          WINDOW one AS (PARTITION BY series))
    CROSS JOIN multitude
    GROUP BY series
    HAVING peak > 0 OR max(capacity) > 0),
  -- The last four weeks are used alone if their slope is clearly another. Four weeks of noise can
  -- pass for a slope and a step against it, so a step that only they have calls for more.
  compared AS (
    SELECT *, slope - max(slope) FILTER (WHERE span = 91) OVER one AS turn,
           coalesce(step_x = max(step_x) FILTER (WHERE span = 91) OVER one, step_x IS NULL)
             AS steps_alike
    FROM level_lines
    WHERE is_after
    WINDOW one AS (PARTITION BY series)),
  turned AS (
    SELECT *, max(span = 28 AND n >= 8 AND is_settled AND abs(turn) > 0.1 * abs(slope - turn)
                  AND turn * turn > max(iif(steps_alike, 16, 49) * slope_variance,
                                        4 * widest_variance))
                OVER (PARTITION BY series) AS has_turned
    FROM compared CROSS JOIN multitude),
  -- `k` sets the width of the range. A short history hides wander, and shows mostly the slopes that
  -- chance has made steeper, so it gets a wider one.
  judged AS MATERIALIZED (
    SELECT *, 0.87 * needed * needed
                * iif(weekday < 0, 1, max(1, 64.0 / (last_day - first_day + 1))) AS k,
           CASE WHEN iif(weekday >= 0, last_day - first_day < 27 OR n < 8, span < 28 AND n < 5)
                  THEN 'short history'
                WHEN NOT is_settled THEN 'recent step'
                WHEN NOT varies OR slope * slope <= 16 * plain_variance THEN 'no trend'
                WHEN slope > 0 AND fit < 0.6 AND wander < scatter THEN 'poor fit'
                WHEN slope * slope <= needed * needed * slope_variance
                  OR weekday >= 0 AND is_emptied THEN 'no trend'
                WHEN slope < 0 THEN 'falling'
                WHEN fit < 0.6 THEN 'poor fit'
                ELSE 'growing'
           END AS verdict
    FROM turned JOIN objects USING (series)
    WHERE weekday < 0 OR span = iif(has_turned, 28, 91)),
  -- Each weekday reaches the limit in its own time. So do month ends, which grow at least as fast
  -- as ordinary days.
  paths AS MATERIALIZED (
    SELECT *, span = 400 OR is_borrowed AS is_monthly,
           CASE WHEN verdict <> 'growing' THEN NULL
                WHEN is_borrowed THEN month_end_x + (capacity - month_end_y) / slope
                ELSE mean_x + (capacity - mean_y - lasting_offset) / slope END AS crossing
    FROM judged CROSS JOIN (SELECT 0 AS is_borrowed UNION ALL SELECT 1)
    WHERE NOT is_borrowed OR weekday >= 0 AND month_end_x IS NOT NULL),
  -- The range ends d days from the crossing, where the line is some two standard errors from the
  -- limit: a d^2 - 2 b d - c = 0.
  equations AS MATERIALIZED (
    SELECT *, max(slope * slope - k * slope_variance, slope * slope / 1000) AS a,
           k * (slope_variance * (max(crossing, 0) - origin_x) + wander / 2) AS b,
           k * (slope_variance * (max(crossing, 0) - origin_x) * (max(crossing, 0) - origin_x)
                + wander * (max(crossing, 0) - last_x) + scatter * (1 + 1.0 / n_after)) AS c
    FROM paths),
  -- Newton's method, since not every SQLite has sqrt().
  solved AS MATERIALIZED (
    SELECT *, iif(crossing IS NULL, NULL, (
             WITH RECURSIVE guesses(guess, square) AS (
               SELECT b * b + a * c + 1, b * b + a * c
               UNION ALL
               SELECT (guess + square / guess) / 2, square FROM guesses LIMIT 100)
             SELECT min(guess) FROM guesses)) AS root
    FROM equations),
  -- `side` is -1 for the early end of the range, and 1 for the late.
  crossings AS (
    SELECT *, max(0.5, min(1e5, crossing + abs(side) * (b + side * root) / a)) - 0.01 AS reached
    FROM solved CROSS JOIN (SELECT 0 AS side UNION ALL SELECT -1 UNION ALL SELECT 1)
    WHERE side = 0 OR crossing IS NOT NULL),
  days AS (
    SELECT *, CASE WHEN is_monthly
                     THEN julianday(last_day + month_end_x - 1, 'start of month',
                                    (2 + CAST((reached - month_end_x) / 30.44 AS INTEGER))
                                      || ' months') - 0.5
                   WHEN weekday < 0 THEN last_day + 1 + CAST(reached AS INTEGER)
                   ELSE (last_day + CAST(reached AS INTEGER) - weekday) / 7 * 7 + 7 + weekday
              END AS day
    FROM crossings),
  dated AS (
    SELECT series, span, verdict, slope, slope_variance, fit, varies, step_x, n, first_x, last_day,
           span IN (28, 91) AS is_main, min(day) FILTER (WHERE side = 0) AS likely,
           min(day) FILTER (WHERE side = -1) AS early, min(day) FILTER (WHERE side = 1) AS late,
           max(iif(verdict = 'growing' AND span >= 28, slope, 0))
             OVER (PARTITION BY series) AS steady_slope
    FROM days
    GROUP BY series, span),
  -- A leak counts if it reaches the limit within four times its own length, and is no part of
  -- steady growth. The clearest leak speaks, or else whichever line gets there first.
  chosen AS MATERIALIZED (
    SELECT *, row_number() OVER (
             PARTITION BY series
             ORDER BY verdict <> 'growing', span >= 28,
                      iif(span < 28, round(slope_variance / slope / slope, 9), likely),
                      span = 400, span DESC) AS place
    FROM dated CROSS JOIN multitude
    WHERE is_main OR verdict = 'growing'
      AND (span = 400 OR likely - last_day <= 4 * n AND slope > 2.5 * steady_slope)),
  -- A level that never varies has no line.
  timed AS (
    SELECT objects.*, span, step_x, first_x, varies, fit, likely, early, late, steady_slope,
           coalesce(slope, 0) AS slope,
           coalesce(verdict, iif(objects.last_day - first_day < 27 OR days_seen < 8,
                                 'short history', 'no trend')) AS verdict,
           julianday(min(coalesce(date(report_period, period_step, '-1 day'), '9'),
                         (SELECT last_day FROM selected_times))) + 0.5 AS today
    FROM objects LEFT JOIN (SELECT * FROM chosen WHERE place = 1) USING (series)),
  outlooks AS MATERIALIZED (
    SELECT *, CASE WHEN today - last_day > 7 OR today - last_day > 1 AND likely < today
                     THEN 'stopped reporting'
                   WHEN is_full THEN 'full'
                   WHEN verdict <> 'growing' THEN verdict
                   WHEN capacity IS NULL THEN 'capacity unknown'
                   WHEN likely > last_day + 3652 THEN 'over 10 years'
                   ELSE 'growing'
              END AS outlook
    FROM timed)
SELECT report_period AS period, qsg, qmgr, member, resource,
       trim(iif(qmgr = member, '', member) || ' ' || object) AS object, object AS name,
       limit_kind <> 'none' AS has_limit, last_day - first_day + 1 AS recorded_days,
       100.0 * level / capacity AS level_pct, outlook,
       iif(outlook = 'growing', date(likely), NULL) AS reaches_limit_on,
       iif(outlook = 'growing', date(early), NULL) AS earliest,
       iif(outlook = 'growing' AND late <= last_day + 3652, date(late), NULL) AS latest,
       iif(outlook = 'growing', CAST(likely - last_day AS INTEGER), NULL) AS days_left,
       level, peak, capacity, unit,
       iif(verdict <> 'short history', slope, NULL) AS slope,
       iif(verdict <> 'short history' AND last_day - first_day >= 27, coalesce(steady_slope, 0),
           NULL) AS growth,
       iif(verdict <> 'short history' AND varies, fit, NULL) AS fit,
       iif(verdict <> 'short history', date(last_day + step_x), NULL) AS stepped_on,
       iif(span < 28 OR span = 400, CAST(1.5 - first_x AS INTEGER),
           min(coalesce(span, 91), last_day - first_day + 1)) AS history_days,
       date(last_day) AS as_of
FROM outlooks;
