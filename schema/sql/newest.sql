-- The newest day, and the latest middle and end of an interval; ?1 is a minute for UTC, or else 0.
-- Strays are up to 20 records that follow a day with none, and that are few beside those before it.
WITH recent AS (
       SELECT DATE, TABLE_NAME, ROW_COUNT FROM coverage
       WHERE DATE <= date('now', 'localtime', '+1 day') AND +SPAN_US IS NOT NULL
       ORDER BY DATE DESC LIMIT 5000),
     days AS (
       SELECT DATE, max(records) AS records
       FROM (SELECT DATE, sum(ROW_COUNT) AS records FROM recent GROUP BY DATE, TABLE_NAME)
       GROUP BY DATE),
     weighed AS (
       SELECT DATE, lead(DATE) OVER in_order AS next_date, sum(records) OVER in_order AS so_far,
              sum(records) OVER () - sum(records) OVER in_order AS later
       FROM days WINDOW in_order AS (ORDER BY DATE)),
     chosen AS (
       SELECT coalesce(min(DATE), date('now', 'localtime')) AS day FROM weighed
       WHERE later = 0 OR (next_date > date(DATE, '+1 day') AND later <= 20 AND 5 * later <= so_far))
SELECT strftime('%s', day),
       coalesce(max((BEGAN_US + ENDED_US) / 2 - ?1 * coalesce(ZONE_MINUTES, 0)),
                1000000 * strftime('%s', day)),
       coalesce(max(ENDED_US - ?1 * coalesce(ZONE_MINUTES, 0)), 1000000 * strftime('%s', day))
FROM chosen
-- A record with no interval, written just after midnight, does not make a day of its own.
LEFT JOIN packed_coverage ON DATE BETWEEN date(day, '-1 day') AND day AND +SPAN_US IS NOT NULL
  AND NOT (ENDED_US - BEGAN_US < 5000000 AND coalesce(LAST_TIME, TIME) < '00:00:05');
