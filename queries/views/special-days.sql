-- The days that are unlike others: those of --calendar, and month ends.
--
-- A month end runs from the month's last working day to its last day.
--
-- key day   The day.
-- key kind  "holiday", "peak", "outage" or "month end".
-- key qmgr  The queue managers that it holds for, in the form of GLOB.
WITH RECURSIVE
  months(last_day) AS (
    SELECT '2000-01-31'
    UNION ALL
    SELECT date(last_day, '+1 day', '+1 month', '-1 day') FROM months WHERE last_day < '2069-12'),
  month_ends(day) AS (
    SELECT last_day FROM months
    UNION ALL
    SELECT date(day, '-1 day') FROM month_ends
    WHERE substr(day, 9) > '20'
      AND (strftime('%w', day) IN ('0', '6')
           OR day IN (SELECT DATE FROM calendar_days WHERE KIND = 'holiday' AND QMGR = '*')))
SELECT day, 'month end' AS kind, '*' AS qmgr FROM month_ends
UNION ALL
SELECT DISTINCT DATE, KIND, QMGR FROM calendar_days;
