-- What is growing?
--
-- Each queue manager, application and queue is set against the period before, and against the same
-- one a year before. A week or a day goes back 52 weeks, and the day before is the last of the same
-- kind, such as Friday for Monday. Earlier periods are read even if they are before --from.
--
-- Like days are compared with like: Mondays with Mondays, holidays with holidays, and month ends
-- with month ends. So a month that is not over yet compares fairly with a whole one. A day with no
-- like, with a planned outage, or with only some of its hours is in the totals but not in growth.
--
-- A period with no records gives empty cells. Something that did nothing while it was observed has
-- a rate of 0. Messages and CPU need class 3 accounting. A commit has no queue, so its CPU time is
-- in no queue's row, and --queue leaves it out. With --by total there is no other period; 'smfq
-- compare' sets any two windows side by side.
--
-- subject Capacity
-- by      month
-- reads   day or finer
-- history
-- mixes
-- rank    gain_per_sec
-- show    rate_per_sec previous_per_sec growth_pct year_growth_pct total previous_total
--         previous_period days
-- key     period
-- key     qsg
-- key     qmgr
-- key     kind                 "qmgr", "application" or "queue".
-- key     name                 Its name; empty for queue managers that --per has merged.
-- key     measure              What the rates count: MQ calls, from statistics, or messages put and
--                              got. A queue manager has a row for each.
-- column  rate_per_sec         The rate in this period.
-- column  previous_per_sec     The rate on like days of the period before.
-- column  growth_pct           Growth since the period before, on like days.
-- column  year_ago_per_sec     The rate on like days a year before.
-- column  year_growth_pct      Growth since a year before, on like days.
-- column  gain_per_sec         Rise in the rate since the period before, on like days.
-- column  cpu_pct              CPU time inside MQ calls, as a share of one processor. A queue
--                              manager's has its channel initiator's too.
-- column  cpu_growth_pct       Growth of the CPU time since the period before.
-- column  cpu_year_growth_pct  Growth of the CPU time since a year before.
-- column  total                Calls or messages in this period.
-- column  previous_total       Calls or messages in the whole of the period before.
-- column  year_ago_total       Calls or messages in the whole of the period a year before.
-- column  previous_period      Start of the period before.
-- column  days                 Days for which this period was observed.
-- column  previous_days        Days for which the period before was observed.
-- column  complete_pct         Share of the queue managers' running time that accounting covers, in
--                              this period or the one before, whichever is less. Empty for calls.
WITH
  traced AS MATERIALIZED (SELECT report_period, qsg, qmgr, complete_pct FROM work_figures),
  -- The traces are 1 for statistics, 2 for accounting and 3 for the channel initiator.
  served AS MATERIALIZED (
    SELECT report_period, period, period_step, selected_from, qsg, qmgr, calls, covered_secs
    FROM api_figures),
  times(period, day, step, since, qsg, qmgr, trace, secs, counted, cpu) AS (
    SELECT report_period, period, period_step, selected_from, qsg, qmgr, 1, covered_secs, calls,
           NULL
    FROM served
    UNION ALL
    SELECT report_period, period, period_step, selected_from, qsg, qmgr, column1,
           iif(column1 = 2, accounting_secs, initiator_secs), iif(column1 = 2, moved, NULL),
           iif(column1 = 2, call_processors * accounting_secs,
               initiator_processors * initiator_secs)
    FROM processor_use CROSS JOIN (VALUES (2), (3))),
  -- Only a month end of one day is like another. A day of kind "other" is like none.
  days AS MATERIALIZED (
    SELECT *, CASE WHEN length(day) > 10 THEN 'any'
                   WHEN secs < 72000
                     AND avg(secs >= 72000) OVER (PARTITION BY qsg, qmgr, trace) > 0.5 THEN 'other'
                   ELSE coalesce(
                     (SELECT iif(KIND = 'outage', 'other', KIND) FROM calendar_days AS c
                      WHERE KIND IN ('holiday', 'outage', 'peak') AND DATE = day
                        AND times.qmgr GLOB c.QMGR
                      ORDER BY KIND <> 'outage', KIND),
                     CASE WHEN day NOT IN (SELECT day FROM special_days WHERE kind = 'month end')
                            THEN strftime('%w', day)
                          WHEN strftime('%d', day, '+1 day') = '01'
                            AND strftime('%w', day) NOT IN ('0', '6') THEN 'month end'
                          ELSE 'other' END)
              END AS kind
    FROM times
    WHERE secs > 0),
  kinds AS MATERIALIZED (
    SELECT qsg, qmgr, trace, period, step, since, kind, total(secs) AS secs,
           sum(total(secs)) OVER (PARTITION BY qsg, qmgr, trace, period) AS period_secs,
           CASE WHEN kind IN ('0', '6') THEN 'weekend' WHEN kind < '6' THEN 'working'
                ELSE nullif(kind, 'other') END AS class,
           datetime(period) AS start,
           iif(step = '1 day',
               lag(datetime(period)) OVER (
                 PARTITION BY qsg, qmgr, trace, iif(kind BETWEEN '1' AND '5', '', kind)
                 ORDER BY period),
               datetime(period, '-' || step)) AS last_start,
           datetime(period, iif(step = '1 month', '-1 year', '-364 days')) AS year_start
    FROM days
    GROUP BY qsg, qmgr, trace, period, kind),
  -- Role 1 is the period before, and 2 that of a year before. A weekday that the earlier period
  -- lacks is set against its other working days, or its other weekend days.
  pairs AS (
    SELECT own.qsg, own.qmgr, own.trace, own.period, own.kind, own.secs, column1 AS role,
           other.period AS other_period, other.kind AS other_kind, other.secs AS other_secs,
           other.period_secs AS other_period_secs,
           coalesce(own.class = other.class, 0)
             AND (own.kind = other.kind OR NOT max(own.kind = other.kind) OVER (
                    PARTITION BY own.qsg, own.qmgr, own.trace, own.period, column1, own.kind))
             AS is_like
    FROM kinds AS own CROSS JOIN (VALUES (1), (2))
    CROSS JOIN kinds AS other
      ON (other.qsg, other.qmgr, other.trace) = (own.qsg, own.qmgr, own.trace)
     AND other.start = iif(column1 = 1, own.last_start, own.year_start)
    WHERE datetime(own.period, own.step) > coalesce(own.since, '')),
  weighed AS MATERIALIZED (
    SELECT *, total(weight * other_secs) OVER (PARTITION BY qsg, qmgr, trace, period, role)
                AS like_secs
    FROM (SELECT *, iif(is_like, secs / total(is_like * other_secs)
                          OVER (PARTITION BY qsg, qmgr, trace, period, role, kind), 0) AS weight
          FROM pairs)),
  -- What a count of one period and kind of day adds to a rate. Role 0 is the period's own rate, and
  -- -1 and -2 are its rates on the days that have a like.
  factors(qsg, qmgr, trace, giver, kind, period, role, factor) AS MATERIALIZED (
    SELECT qsg, qmgr, trace, period, kind, period, 0, 1 / period_secs FROM kinds
    WHERE coalesce(datetime(period, step) > since, 1)
    UNION ALL
    SELECT qsg, qmgr, trace, iif(column1, other_period, period), iif(column1, other_kind, kind),
           period, iif(column1, role, -role), iif(column1, total(weight), max(is_like)) / like_secs
    FROM weighed CROSS JOIN (VALUES (0), (1))
    GROUP BY 1, 2, 3, 4, 5, 6, 7),
  uses AS (
    SELECT report_period AS giver, own.qsg, own.qmgr, kind, application, queue,
           total(messages) AS counted, 1e-6 * total(cpu_us) AS cpu
    FROM work_figures AS own
    JOIN days ON (days.qsg, days.qmgr, day, trace) = (own.qsg, own.qmgr, own.period, 2)
    GROUP BY 1, 2, 3, 4, 5, 6),
  counts(giver, qsg, qmgr, trace, kind, position, name, counted, cpu) AS (
    SELECT period, qsg, qmgr, trace, kind, min(trace, 2) - 1, qmgr, counted, cpu FROM days
    UNION ALL
    SELECT giver, qsg, qmgr, 2, kind, column1, iif(column1 = 2, application, queue), counted, cpu
    FROM uses CROSS JOIN (VALUES (2), (3))
    WHERE column1 = 2 OR queue IS NOT NULL),
  rates AS (
    SELECT period, qsg, qmgr, position, name, max(role = 0) AS is_there,
           total(counted) FILTER (WHERE role = 0) AS own_total,
           total(counted) FILTER (WHERE role = 1) AS last_total,
           total(counted) FILTER (WHERE role = 2) AS year_total,
           total(counted * factor) FILTER (WHERE role = 1) AS last_rate,
           total(counted * factor) FILTER (WHERE role = -1) AS like_last,
           total(counted * factor) FILTER (WHERE role = 2) AS year_rate,
           total(counted * factor) FILTER (WHERE role = -2) AS like_year,
           total(cpu * factor) FILTER (WHERE role = 0) AS cpu,
           total(cpu * factor) FILTER (WHERE role = -1)
             / total(cpu * factor) FILTER (WHERE role = 1) AS cpu_ratio,
           total(cpu * factor) FILTER (WHERE role = -2)
             / total(cpu * factor) FILTER (WHERE role = 2) AS cpu_year_ratio
    FROM counts CROSS JOIN factors USING (qsg, qmgr, trace, giver, kind)
    GROUP BY period, qsg, qmgr, position, name),
  -- These are 1 where there is something to compare with, and else NULL.
  periods AS (
    SELECT qsg, qmgr, trace, period, period_secs, last_period, last_secs, has_last, has_year,
           had_year,
           (SELECT min(complete_pct) FROM traced
            WHERE trace = 2 AND (traced.qsg, traced.qmgr) = (own.qsg, own.qmgr)
              AND report_period IN (period, last_period)) AS least_pct
    FROM (SELECT DISTINCT qsg, qmgr, trace, period, period_secs FROM kinds) AS own
    LEFT JOIN (SELECT qsg, qmgr, trace, period,
                      max(other_period) FILTER (WHERE role = 1) AS last_period,
                      max(other_period_secs) FILTER (WHERE role = 1) AS last_secs,
                      max(1) FILTER (WHERE role = 1 AND is_like) AS has_last,
                      max(1) FILTER (WHERE role = 2 AND is_like) AS has_year,
                      max(1) FILTER (WHERE role = 2) AS had_year
               FROM weighed GROUP BY 1, 2, 3, 4) USING (qsg, qmgr, trace, period)),
  compared AS (
    SELECT rates.*, periods.period_secs, last_period, last_secs, has_last, has_year, had_year,
           least_pct
    FROM rates LEFT JOIN periods
      ON (periods.qsg, periods.qmgr, periods.period) = (rates.qsg, rates.qmgr, rates.period)
     AND trace = iif(position = 0, 1, 2)
    WHERE is_there OR last_total > 0)
SELECT period, qsg, qmgr,
       CASE position WHEN 3 THEN 'queue' WHEN 2 THEN 'application' ELSE 'qmgr' END AS kind,
       name,
       iif(position = 0, 'calls', 'messages') AS measure,
       round(round(own_total / period_secs, 9), 4) AS rate_per_sec,
       round(round(has_last * last_rate, 9), 4) AS previous_per_sec,
       round(round(100 * (like_last / last_rate - 1), 9), 2) + 0 AS growth_pct,
       round(round(has_year * year_rate, 9), 4) AS year_ago_per_sec,
       round(round(100 * (like_year / year_rate - 1), 9), 2) + 0 AS year_growth_pct,
       round(round(has_last * (like_last - last_rate), 9), 4) + 0 AS gain_per_sec,
       iif(position > 0, round(round(100 * cpu, 9), 4), NULL) AS cpu_pct,
       round(round(100 * (cpu_ratio - 1), 9), 2) + 0 AS cpu_growth_pct,
       round(round(100 * (cpu_year_ratio - 1), 9), 2) + 0 AS cpu_year_growth_pct,
       iif(period_secs > 0, CAST(own_total + 0.500001 AS INTEGER), NULL) AS total,
       iif(last_secs > 0, CAST(last_total + 0.500001 AS INTEGER), NULL) AS previous_total,
       had_year * CAST(year_total + 0.500001 AS INTEGER) AS year_ago_total,
       last_period AS previous_period,
       round(round(period_secs / 86400, 6), 2) AS days,
       round(round(last_secs / 86400, 6), 2) AS previous_days,
       least_pct AS complete_pct
FROM compared
ORDER BY gain_per_sec DESC, rate_per_sec DESC, period, qsg, qmgr, position, name;
