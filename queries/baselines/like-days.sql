-- The latest days before ?1 that are of a kind with one of the checked days, which run up to ?2. A
-- month end may have three days.
WITH days AS MATERIALIZED (SELECT DISTINCT day, kind FROM special_days WHERE day < date(?2))
SELECT DISTINCT 1000000 * strftime('%s', day)
FROM (SELECT day, row_number() OVER (PARTITION BY kind ORDER BY day DESC) AS age
      FROM days
      WHERE day < date(?1) AND kind <> 'outage'
        AND kind IN (SELECT kind FROM days WHERE day >= date(?1)))
WHERE age <= 8
