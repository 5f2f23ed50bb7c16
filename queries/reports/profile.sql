-- What does a usual week look like?
--
-- A row for each hour of each day of the week, averaged over the weeks that have records for it.
-- An hour that never has records has no row. Holidays are left out. Gets include browses and those
-- that found no message.
--
-- subject Capacity
-- reads   hour
-- rank    calls_per_sec
-- draw    heat calls_per_sec weekday hour
-- key     period
-- key     qsg
-- key     qmgr
-- key     weekday             Day of the week, from Mon to Sun.
-- key     hour                Hour of the day, from 0 to 23.
-- column  calls_per_sec       MQ calls per second, on average.
-- column  peak_calls_per_sec  MQ calls per second in the busiest such hour that was observed for
--                             a minute or more.
-- column  puts_per_sec        MQPUT and MQPUT1 calls per second, on average.
-- column  gets_per_sec        MQGET calls per second, on average.
-- column  weeks               Weeks that have records for the hour.
WITH
  hourly AS (
    SELECT report_period, qsg, qmgr, covered_secs, calls, puts, gets,
           (strftime('%w', period) + 6) % 7 AS day_number, strftime('%H', period) + 0 AS hour
    FROM api_figures AS own
    WHERE covered_secs > 0
      AND NOT EXISTS (SELECT 1 FROM calendar_days AS c
                      WHERE KIND = 'holiday' AND DATE = date(period) AND own.qmgr GLOB c.QMGR))
SELECT report_period AS period, qsg, qmgr,
       substr('MonTueWedThuFriSatSun', 3 * day_number + 1, 3) AS weekday,
       hour,
       round(round(total(calls) / sum(covered_secs), 9), 2) AS calls_per_sec,
       round(round(max(1.0 * calls / covered_secs) FILTER (WHERE covered_secs >= 60), 9), 2)
         AS peak_calls_per_sec,
       round(round(total(puts) / sum(covered_secs), 9), 2) AS puts_per_sec,
       round(round(total(gets) / sum(covered_secs), 9), 2) AS gets_per_sec,
       count(*) AS weeks
FROM hourly
GROUP BY report_period, qsg, qmgr, day_number, hour
ORDER BY period, qsg, qmgr, day_number, hour;
