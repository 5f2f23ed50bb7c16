-- The last 400 days of each level, and what kind of day each was.
--
-- `series` numbers the objects. `day` is a Julian day number, and `x` counts days up to 0 on the
-- last. An ordinary day is covered in full, and is no month end and in no calendar entry. The work
-- of a month end runs into the 1st. `month_peak` marks the highest day of a month end that stands
-- out from its month. A typed limit takes the place of a recorded one.
WITH
  numbered AS (
    SELECT *, dense_rank() OVER (ORDER BY report_period, qsg, member, resource, object) AS series,
           day - max(day) OVER one AS x, reach >= 0.75 * avg(reach) OVER one AS is_whole
    FROM (SELECT *, CAST(julianday(period) + 0.5 AS INTEGER) AS day FROM daily_levels
          WHERE level IS NOT NULL AND capacity IS NOT 0)
    WINDOW one AS (PARTITION BY report_period, qsg, member, resource, object)),
  limited AS (
    SELECT *, max(iif(x = 0, (SELECT VALUE FROM site_limits AS own
                              WHERE own.RESOURCE = numbered.resource
                                AND numbered.object GLOB own.OBJECT
                                AND (member GLOB own.QMGR OR member = '')
                              ORDER BY POSITION), NULL)) OVER (PARTITION BY series) AS typed_limit
    FROM numbered
    WHERE x > -400),
  marked AS (
    SELECT *, 12 * strftime('%Y', day - 1) + strftime('%m', day - 1) AS month,
           date(day) IN (SELECT day FROM special_days WHERE kind = 'month end')
             OR strftime('%d', day) = '01' AS ends_month,
           EXISTS (SELECT 1 FROM calendar_days AS c
                   WHERE KIND IN ('holiday', 'peak', 'outage') AND DATE = date(day)
                     AND member GLOB c.QMGR) AS is_listed
    FROM limited
    WHERE limit_kind <> 'typed' OR typed_limit IS NOT NULL)
SELECT series, report_period, period_step, qsg, qmgr, member, resource, object, unit, limit_kind,
       coalesce(typed_limit, capacity) AS capacity, day, x, month, 1.0 * level AS y, is_whole,
       is_whole AND NOT ends_month AND NOT is_listed AS is_ordinary,
       ends_month AND row_number() OVER highest_first = 1
         AND level > 1.1 * max(iif(ends_month, NULL, level)) OVER highest_first AS month_peak
FROM marked
WINDOW highest_first AS (PARTITION BY series, month ORDER BY level DESC, day
                         ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING);
