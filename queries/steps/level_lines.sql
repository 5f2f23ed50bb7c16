-- The line through each span of each level, and how sure its slope is.
--
-- A line has one slope, and a level for each weekday on each side of the step. There is a row for
-- each such cell.
--
-- The noise has two parts. Scatter is gone the next day. Wander stays, as in a random walk, and
-- makes a slope far less sure than it looks. `wander` is the variance that a day adds, taken at the
-- high end of what the residuals allow. scripts/measure-forecast tests the constants.
WITH
  centred AS (
    SELECT *, x - avg(x) OVER cell AS dx, y - avg(y) OVER cell AS dy
    FROM level_points
    WINDOW cell AS (PARTITION BY series, span, weekday, is_after)),
  residuals AS (
    SELECT *, dy - dx * sum(dx * dy) OVER line / sum(dx * dx) OVER line AS e
    FROM centred
    WINDOW line AS (PARTITION BY series, span)),
  runs AS (
    SELECT *, e - lag(e) OVER earlier AS change, x - lag(x) OVER earlier AS gap,
           sum(e) OVER earlier AS summed, sum(dx) OVER earlier - dx AS leverage,
           lead(x) OVER earlier IS NULL AS is_last
    FROM residuals
    WINDOW earlier AS (PARTITION BY series, span ORDER BY x ROWS UNBOUNDED PRECEDING)),
  lines AS (
    SELECT series, span, weekday, step_x, is_after, avg(x) AS mean_x, avg(y) AS mean_y,
           sum(count(*)) OVER line AS n, sum(count(*) - 1.0) OVER line - 1 AS freedom,
           min(min(x)) OVER line AS first_x, max(max(x)) OVER line AS last_x,
           sum(sum(is_after)) OVER line AS n_after,
           sum(total(is_after * x)) OVER line / sum(sum(is_after)) OVER line AS centre_x,
           max(is_after) OVER (PARTITION BY series, span, weekday) AS is_settled,
           sum(total(dx * dx)) OVER line AS xx, sum(total(dx * dy)) OVER line AS xy,
           sum(total(dy * dy)) OVER line AS yy, sum(total(y * y)) OVER line AS scale,
           sum(total(e * e)) OVER line AS error, sum(total(is_last * e)) OVER line AS last_e,
           sum(total(change * change)) OVER line AS changes,
           sum(total(summed * summed)) OVER line AS sums,
           sum(total(gap * leverage * leverage)) OVER line AS exposure
    FROM runs
    GROUP BY series, span, weekday, is_after
    WINDOW line AS (PARTITION BY series, span)),
  -- `most` is the wander if all the noise were wander; `likeness` correlates neighbouring days.
  noises AS MATERIALIZED (
    SELECT *, xy / xx AS slope, error / freedom AS variance, 1 - changes / error / 2 AS likeness,
           last_x - first_x AS length, changes / (last_x - first_x) * (n - 1) / freedom AS most,
           iif(span < 28, 3.4, 2.25) AS z
    FROM lines
    WHERE freedom > 0),
  -- A random walk's variance about the line is nearly always over wander * length / 60.
  -- A little wander shows better in the running sums of the residuals, and a short history may hide
  -- some.
  wanders AS MATERIALIZED (
    SELECT *, min(most, CASE WHEN weekday < 0 THEN most
                             WHEN likeness > 0 AND likeness * likeness * n > 4
                               THEN 60 * variance * likeness / length
                             ELSE max(4000 * (sums - variance * n * n / 9) / n / n / n / length,
                                      10 * variance / length / length)
                        END) AS wander
    FROM noises),
  shares AS (SELECT *, coalesce(wander / most, 0) AS lasting FROM wanders)
-- `needed` is how many standard errors make a slope: Student's t, by its series about z.
SELECT series, span, weekday, step_x, is_after, mean_x, mean_y, n, n_after, first_x, last_x, slope,
       z, wander, min(is_settled) OVER (PARTITION BY series, span) AS is_settled,
       yy > 1e-12 * scale AS varies, xy * xy / xx / yy AS fit,
       variance * (1 - lasting) AS scatter, lasting * last_e AS lasting_offset,
       centre_x + lasting * (last_x - centre_x) AS origin_x,
       variance / xx AS plain_variance, most * exposure / xx / xx AS widest_variance,
       variance * (1 - lasting) / xx + wander * exposure / xx / xx AS slope_variance,
       z * (1 + (z * z + 1) / 4 / freedom
            + (5 * z * z * z * z + 16 * z * z + 3) / 96 / freedom / freedom) AS needed
FROM shares;
