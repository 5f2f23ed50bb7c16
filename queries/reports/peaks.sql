-- How busy is the busiest hour?
--
-- Each measure is worked out for every hour of the clock that was observed. An hour without records
-- is left out, not taken as idle. A rate of under five minutes counts only in the mean, unless no
-- hour has more; one of under a minute is never a peak.
--
-- CPU is the time inside MQ calls, from class 3 accounting, and that of the channel initiator's
-- tasks, from class 4 statistics. With --per qsg, rates are the group's, and pool use and channels
-- are those of its busiest member. A filter such as --pool keeps the measures that it applies to.
-- With a filter on queues, CPU leaves out commits.
--
-- subject Capacity
-- grows   hours
-- reads   hour
-- mixes
-- rank    peak
-- show    unit mean p95 peak peak_at
-- key     period
-- key     qsg
-- key     qmgr
-- key     measure       One of calls, messages, CPU, log MB, pool use, channels and CF calls.
-- column  unit          Unit of the mean, the 95th percentile and the peak.
-- column  mean          The measure's mean over all the hours.
-- column  p95           The level that 95% of the hours do not pass.
-- column  peak          The measure in its busiest hour.
-- column  peak_at       Start of the busiest hour; the first, if several are equal.
-- column  peak_to_mean  The peak as a multiple of the mean.
-- column  hours         Hours that were observed.
-- column  complete_pct  For messages and CPU, the share of the queue managers' running time that
--                       accounting covers.
WITH
  traced AS MATERIALIZED (SELECT report_period, qsg, qmgr, complete_pct FROM work_figures),
  hourly(report_period, hour, qsg, qmgr, secs, position, level) AS (
    SELECT report_period, period, qsg, qmgr, covered_secs, 1, 1.0 * calls / covered_secs
    FROM api_figures
    UNION ALL
    SELECT report_period, period, qsg, qmgr,
           iif(column1 = 2, accounting_secs, coalesce(accounting_secs, initiator_secs)), column1,
           iif(column1 = 2, 1.0 * moved / accounting_secs,
               100 * coalesce(call_processors + initiator_processors, call_processors,
                              initiator_processors))
    FROM processor_use CROSS JOIN (VALUES (2), (3))
    UNION ALL
    SELECT report_period, period, qsg, qmgr, covered_secs, 4, written_pages / 256.0 / covered_secs
    FROM log_figures
    UNION ALL
    SELECT report_period, period, qsg, qmgr, 3600, 5, peak_used_pct FROM pool_figures
    UNION ALL
    SELECT report_period, period, qsg, qmgr, 3600, 6, peak_active_channels FROM initiator_figures
    UNION ALL
    SELECT report_period, period, qsg, qmgr, covered_secs, 7, 1.0 * cf_calls / covered_secs
    FROM structure_figures),
  -- Rounded, so that the order of adding up cannot decide between equal hours.
  ranked AS (
    SELECT *, row_number() OVER busiest_first AS place, count(*) OVER busiest_first AS rivals
    FROM (SELECT *, (secs >= 60) + (secs >= 300) AS standing FROM hourly WHERE level IS NOT NULL)
    WINDOW busiest_first AS (PARTITION BY report_period, qsg, qmgr, position, standing
                             ORDER BY round(level, 7) DESC, hour
                             ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)),
  standings AS (
    SELECT report_period, qsg, qmgr, position, standing, count(*) AS hours, total(secs) AS secs,
           total(level * secs) AS work, iif(standing, max(level), NULL) AS peak,
           max(level) FILTER (WHERE standing AND place = rivals / 20 + 1) AS p95,
           max(hour) FILTER (WHERE standing AND place = 1) AS peak_at
    FROM ranked
    GROUP BY report_period, qsg, qmgr, position, standing),
  measures(position, measure, unit) AS (VALUES
    (1, 'calls', 'per second'), (2, 'messages', 'per second'), (3, 'CPU', '% of a processor'),
    (4, 'log MB', 'per second'), (5, 'pool use', '% of fullest pool'),
    (6, 'channels', 'active at once'), (7, 'CF calls', 'per second'))
SELECT report_period AS period, qsg, qmgr, measure, unit,
       round(round(mean, 9), 4) AS mean,
       round(round(p95, 9), 4) AS p95,
       round(round(peak, 9), 4) AS peak,
       peak_at,
       round(round(peak / mean, 9), 2) AS peak_to_mean,
       hours,
       iif(position IN (2, 3), coalesce(complete_pct, 0), NULL) AS complete_pct
FROM (SELECT report_period, qsg, qmgr, position, max(standing), peak, p95, peak_at,
             sum(work) / sum(secs) AS mean, sum(hours) AS hours
      FROM standings
      GROUP BY report_period, qsg, qmgr, position)
JOIN measures USING (position)
LEFT JOIN traced USING (report_period, qsg, qmgr)
ORDER BY position, peak DESC, period, qsg, qmgr;
