-- Days that are held, and at which grain
WITH RECURSIVE
  -- Stepping through the index from day to day spares reading every row.
  detailed (day) AS (
    SELECT min(DATE) FROM packed_coverage
    UNION ALL
    SELECT (SELECT min(DATE) FROM packed_coverage WHERE DATE > day) FROM detailed WHERE day IS NOT NULL),
  held (grain, day) AS (
    SELECT 'detail', day FROM detailed WHERE day IS NOT NULL
    UNION
    SELECT iif(DATE < (SELECT SINCE FROM horizons WHERE GRAIN = 'hourly'), 'daily', 'hourly'), DATE
    FROM summarised)
SELECT grain, min(day) AS first_day, max(day) AS last_day, count(*) AS days
FROM held
GROUP BY grain
ORDER BY first_day, grain;
