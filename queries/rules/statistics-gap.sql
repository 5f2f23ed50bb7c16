-- Part of a queue manager's statistics is missing, so the other rules saw nothing of that time.
--
-- With --from, so is the end of the checked time, if other queue managers go on for hours longer.
-- If none does, as when a transfer is missed, it counts once --to has passed, and only for a queue
-- manager that wrote on two of the days before.
-- With --days or --hours, only the part of a gap that lies in the shift counts. A planned outage
-- does not.
--
-- severity   note, warning
-- adds       up
-- threshold  min_secs 300 Shortest gap. [ours]
-- threshold  warning_secs 3600 A gap this long is a warning. [ours]
-- threshold  end_secs 7200 Shortest gap at the end of the checked time. [ours]
-- threshold  all_secs 21600 The same, if no queue manager has records of that time. [ours]
-- symptom-of restart
-- history    9
-- needs      SELECT DISTINCT qmgr FROM selected_coverage WHERE TABLE_NAME = 'QMST' AND covers_to >
--            :current_from AND covers_from < :current_to
-- empty      No message manager statistics (statistics class 1)
-- track      absence
-- report     inventory
-- advice     Find out whether the queue manager was down. If it was not, a dump is missing or was
--            cut short, or SMF lost records: look in the system log.
WITH
  ends AS MATERIALIZED (
    SELECT max(qsg) AS qsg, qmgr, max(covers_to) AS until,
           max(TABLE_NAME = 'QMST') AS has_statistics,
           max(strftime('%s', covers_to) - 60 * UTC_OFFSET_MINUTES) AS last_second
    FROM selected_coverage
    WHERE :current_from > '1971' AND MQ_VERSION IS NOT NULL AND placed >= :current_from
    GROUP BY qmgr),
  regular AS (
    SELECT qmgr FROM selected_coverage
    WHERE :current_to < '9000' AND TABLE_NAME = 'QMST' AND placed < :current_from
    GROUP BY qmgr
    HAVING count(DISTINCT date(placed)) >= 2),
  gaps AS (
    SELECT qsg, qmgr, datetime(covers_from, -gap_secs || ' seconds') AS gap_from,
           covers_from AS gap_to, :min_secs AS least
    FROM selected_coverage
    WHERE TABLE_NAME = 'QMST' AND gap_secs >= :min_secs
      AND qmgr IN (SELECT qmgr FROM selected_coverage
                   WHERE placed >= :current_from AND placed < :current_to)
    UNION ALL
    SELECT qsg, qmgr, until,
           iif(rest_secs >= :all_secs AND qmgr IN regular
                 AND last_second + rest_secs <= CAST(strftime('%s', 'now') AS INTEGER),
               :current_to,
               datetime(until, ((SELECT max(last_second) FROM ends) - last_second) || ' seconds')),
           :end_secs
    FROM (SELECT *, strftime('%s', :current_to) - strftime('%s', until) AS rest_secs FROM ends)
    WHERE has_statistics),
  clipped AS (
    SELECT *, shift_secs(:shift, strftime('%s', max(gap_from, :current_from)),
                         strftime('%s', min(gap_to, :current_to)), qmgr) AS missing_secs
    FROM gaps)
SELECT qsg, qmgr, 'statistics' AS object, gap_from AS began, min(gap_to, :current_to) AS stamp,
       iif(missing_secs >= :warning_secs, 'warning', 'note') AS severity,
       missing_secs AS size,
       printf('No statistics from %.16s to %.16s (%s)', max(gap_from, :current_from),
              min(gap_to, :current_to), counted(round(missing_secs / 60.0), 'minute')) AS evidence
FROM clipped
WHERE missing_secs >= max(least, 1);
