-- A queue manager that wrote records before has none in the checked time.
--
-- A day on which the database has no record at all is not counted, so that one lost transfer does
-- not hide the next. A checked time may be shorter than an interval; one that covers it counts.
-- A planned outage is no silence.
--
-- severity   critical, note
-- adds       up
-- threshold  days 7 Days to look back. It is critical if it wrote on each of them. [ours]
-- threshold  min_days 2 Fewest such days for that. [ours]
-- history
-- by         total
-- needs      SELECT 1 FROM selected_coverage WHERE :current_from > '1971' AND placed <
--            :current_from
-- empty      There is no earlier time to compare with; give --from
-- track      absence
-- report     inventory
-- advice     Check that its dump was transferred and loaded, that the queue manager runs, and that
--            its traces are on. If it has been retired, silence it in the rules file.
WITH
  days AS MATERIALIZED (
    SELECT qmgr, max(qsg) AS qsg, date(placed) AS day, max(covers_to) AS until,
           min(placed) < :current_from AS is_before,
           max(placed >= :current_from AND placed < :current_to
               OR julianday(:current_from) / 2 + julianday(:current_to) / 2
                  BETWEEN julianday(covers_from) AND julianday(covers_to)) AS is_present
    FROM selected_coverage
    WHERE :current_from > '1971' AND MQ_VERSION IS NOT NULL AND qmgr <> ''
    GROUP BY qmgr, day),
  recent AS (
    SELECT DISTINCT day FROM days WHERE day < date(:current_from)
    ORDER BY day DESC LIMIT CAST(:days AS INTEGER)),
  silent AS (
    SELECT qmgr, max(qsg) AS qsg, max(iif(is_before, until, NULL)) AS until,
           sum(day IN recent) AS written, (SELECT count(*) FROM recent) AS counted,
           (SELECT count(DISTINCT DATE) FROM calendar_days AS c
            WHERE KIND = 'outage' AND DATE IN recent AND own.qmgr GLOB c.QMGR
              AND (own.qmgr, DATE) NOT IN (SELECT qmgr, day FROM days)) AS excused
    FROM days AS own
    GROUP BY qmgr
    HAVING max(is_before) AND NOT max(is_present))
SELECT qsg, qmgr, qmgr AS object, until AS began, max(until, :current_from) AS stamp,
       iif(:current_to < '9000', :current_to,
           max(:current_from, (SELECT max(until) FROM days))) AS last_stamp,
       iif(written + excused = counted AND counted >= :min_days, 'critical', 'note') AS severity,
       written AS size,
       printf('It has no records since %.16s', until)
         || iif(counted > 0, printf(', and wrote on %d of the %s before', written,
                                    counted(counted, 'day')), '') AS evidence
FROM silent
WHERE shift_secs(:shift, strftime('%s', :current_from),
                 strftime('%s', iif(last_stamp > :current_from, last_stamp, :current_to)), qmgr) > 0;
