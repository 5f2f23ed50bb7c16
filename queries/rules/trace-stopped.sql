-- A trace that was on has stopped, while the queue manager goes on writing other records.
--
-- Time is counted in the hours in which the queue manager wrote anything. A trace that is on for
-- only part of each day or week has stopped once it is a quarter later than its longest pause.
--
-- severity   warning, note
-- adds       up
-- threshold  min_hours 3 Fewest hours without its records. [ours]
-- threshold  min_days 2 Fewest days on which it was on, for a warning; else it is a note. [ours]
-- threshold  optional statistics*3 Traces that are rarely wanted, and give only a note. [ours]
-- history    9
-- by         total
-- track      absence
-- report     inventory
-- advice     Start it again if it is wanted; DISPLAY TRACE(*) shows which are on. A trace that was
--            started by command ends with the queue manager, so put it in the system parameters or
--            in CSQINP2.
WITH
  hours AS MATERIALIZED (
    SELECT qmgr, trace, max(qsg) AS qsg, substr(placed, 1, 13) AS hour, max(covers_to) AS until,
           dense_rank() OVER (PARTITION BY qmgr ORDER BY substr(placed, 1, 13)) AS position
    FROM (SELECT qmgr, qsg, placed, covers_to, trace_of(TABLE_NAME) AS trace
          FROM selected_coverage
          WHERE MQ_VERSION IS NOT NULL AND covers_from < :current_to)
    GROUP BY qmgr, trace, hour),
  traces AS (
    SELECT qmgr, trace, max(until) AS until, count(*) AS hours_on, max(pause) AS longest_pause,
           count(DISTINCT substr(hour, 1, 10)) AS days_on,
           max(max(position)) OVER own - max(position) AS hours_off,
           max(max(until)) OVER own AS qmgr_until, max(max(qsg)) OVER own AS qsg
    FROM (SELECT *, position - 1 - lag(position, 1, position - 1)
                      OVER (PARTITION BY qmgr, trace ORDER BY position) AS pause
          FROM hours)
    GROUP BY qmgr, trace
    WINDOW own AS (PARTITION BY qmgr))
SELECT qsg, qmgr, trace AS object, until AS began, max(until, :current_from) AS stamp,
       qmgr_until AS last_stamp,
       iif(days_on >= :min_days AND NOT matches(trace, :optional), 'warning', 'note') AS severity,
       hours_off AS size,
       printf('It has no records of %s since %.16s, and had them on %s; %s', trace, until,
              counted(days_on, 'day'), trace_start(trace)) || ' starts it' AS evidence
FROM traces
WHERE qmgr_until > datetime(:current_from, '+1 minute') AND hours_off > 1.25 * longest_pause
  AND 24 * (julianday(qmgr_until) - julianday(until)) >= :min_hours
  AND (hours_off >= :min_hours OR until <= :current_from)
  AND (hours_on > 1 OR until <= :current_from)
  AND shift_secs(:shift, strftime('%s', max(until, :current_from)),
                 strftime('%s', min(qmgr_until, :current_to)), qmgr) > 0;
