-- An hour of a special day, or of a planned outage, is no baseline for another. The hour after an
-- outage is spent catching up.
CREATE TEMP TABLE special_hours AS
WITH
  hours AS MATERIALIZED (SELECT DISTINCT qsg, qmgr, period FROM traced_hours),
  days AS MATERIALIZED (SELECT * FROM special_days WHERE kind <> 'outage')
SELECT qsg, hours.qmgr, period, kind
FROM hours JOIN days ON day = date(period) AND hours.qmgr GLOB days.qmgr
UNION
SELECT qsg, hours.qmgr, period, KIND
FROM hours JOIN calendar_days AS c
  ON KIND = 'outage' AND DATE IN (date(period), date(period, '-1 hour')) AND hours.qmgr GLOB c.QMGR
WHERE SINCE < datetime(period, '+1 hour') AND UNTIL > datetime(period, '-1 hour');

DELETE FROM traced_hours
WHERE weeks_ago > 0 AND (qmgr, period) IN (SELECT qmgr, period FROM special_hours);
DELETE FROM queue_hours
WHERE weeks_ago > 0 AND (qmgr, period) IN (SELECT qmgr, period FROM special_hours);

-- Each queue's busiest hour on the earlier days of a kind, if those are from more than one week.
CREATE TEMP TABLE like_peaks AS
SELECT qsg, home, structure, queue, kind, max(volume) AS volume
FROM (SELECT qsg, home, structure, queue, kind, period, total(messages_per_hour) AS volume
      FROM like_hours AS own
      JOIN (SELECT DISTINCT day, kind FROM special_days) ON day = date(period)
      GROUP BY qsg, home, structure, queue, kind, period)
GROUP BY qsg, home, structure, queue, kind
HAVING julianday(max(period)) - julianday(min(period)) >= 7;
