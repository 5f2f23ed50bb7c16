-- How large should each resource be?
--
-- Each is sized for its highest peak in the selected time, plus the growth that the forecast
-- measures, over --horizon. A quarter is added as headroom. Choose a time that holds a month end.
-- 'smfq load --limits' gives the present sizes that SMF does not record.
--
-- subject Capacity
-- reads   day
-- mixes
-- per     qsg
-- rank    needed_pct
-- show    current needed recommended unit verdict
-- suggest --wide gives the arithmetic and the commands
-- empty   no record gives a level
-- key     period
-- key     qsg
-- key     qmgr         Queue manager; empty for what a group shares.
-- key     resource     What is sized, such as buffer pool, page set, active log or adapters.
-- key     object       Its number or name.
-- column  current      Its size now; empty if SMF does not record it.
-- column  needed       The size that the peak needs at the end of the horizon.
-- column  recommended  The size to set: the present one if that will do.
-- column  unit         Unit of the three sizes.
-- column  reason       The arithmetic, and where its rule comes from.
-- column  verdict      "enlarge", "reduce", "enough", or "unknown" where the data cannot tell.
-- column  command      The MQSC command that makes the change, where there is one.
-- column  needed_pct   The needed size as a share of the present one.
WITH
  levels AS MATERIALIZED (
    SELECT period, qsg, member, resource, name, unit, capacity, peak, recorded_days,
           peak + coalesce(growth, 0) * horizon_days AS future,
           printf('The peak in %,d day%s of records was %s', recorded_days,
                  iif(recorded_days = 1, '', 's'),
                  iif(peak >= 100 OR peak = round(peak), printf('%,d', round(peak)), round(peak, 2)))
             || iif(unit LIKE '\%%' ESCAPE '\', '', ' ') || unit
             || CASE WHEN growth IS NULL THEN '; that is too short to measure growth. '
                     WHEN growth = 0 THEN ', with no steady growth. '
                     ELSE printf(', and growth of %.4g a day adds %,d in %,d days. ', growth,
                                 round(growth * horizon_days), horizon_days) END AS history
    FROM level_forecasts CROSS JOIN selected_times
    WHERE outlook <> 'stopped reporting'),
  logs AS (
    SELECT report_period AS period, qsg, member, filled_mb, switches,
           (SELECT QMGR FROM site_limits WHERE RESOURCE = 'active log' AND member GLOB QMGR
            ORDER BY instr(QMGR, '*') > 0, length(QMGR) DESC) AS pattern
    FROM log_figures),
  tasks AS (
    SELECT period, qsg, member, task_type AS name, sum(is_present) AS tasks,
           total(peak_busy_pct) AS summed_pct, total(peak_busy_pct >= 1) AS used_tasks
    FROM (SELECT report_period AS period, qsg, member, task_type, task_index, peak_busy_pct,
                 date(last_seen) = max(date(last_seen))
                   OVER (PARTITION BY report_period, qsg, member) AS is_present
          FROM initiator_task_figures)
    WHERE task_index >= 0
    GROUP BY period, qsg, member, task_type),
  joined AS (
    SELECT levels.*, tasks, switches, filled_mb, summed_pct, used_tasks,
           coalesce(future / peak, 1) AS factor,
           max(iif(resource = 'current channels', future, 0))
             OVER (PARTITION BY period, qsg, member) AS channels,
           (SELECT sum(VALUE) FROM site_limits
            WHERE RESOURCE = 'active log' AND QMGR = pattern COLLATE NOCASE) AS log_mb,
           iif(resource = 'CHINIT task', name, resource) AS kind
    FROM levels
    LEFT JOIN logs USING (period, qsg, member)
    LEFT JOIN tasks USING (period, qsg, member, name)
    WHERE resource <> 'log task' AND (resource <> 'CHINIT task' OR name <> 'dns')),
  -- `most` is the largest size that MQ allows.
  kinds(kind, shown, most, rounding, form) AS (VALUES
    ('buffer pool', NULL, 999999999, 1000, 'ALTER BUFFPOOL({object}) BUFFERS({size})'),
    ('page set', NULL, 65536, 10, 'ALTER PSID({object}) EXPAND(SYSTEM)'),
    ('log rate', 'active log', NULL, 100, NULL),
    ('SMDS', NULL, NULL, 1, 'ALTER SMDS({qmgr}) CFSTRUCT({object}) DSEXPAND(YES)'),
    ('SMDS buffers', NULL, 9999, 10, 'ALTER SMDS({qmgr}) CFSTRUCT({object}) DSBUFS({size})'),
    ('active channels', NULL, 9999, 10, 'ALTER QMGR ACTCHL({size})'),
    ('current channels', NULL, 9999, 10, 'ALTER QMGR MAXCHL({size})'),
    ('TCP channels', NULL, 9999, 10, 'ALTER QMGR TCPCHL({size})'),
    ('queue depth', NULL, 999999999, 100, 'ALTER QLOCAL(''{object}'') MAXDEPTH({size})'),
    ('adapter', 'adapters', 9999, 1, 'ALTER QMGR CHIADAPS({size})'),
    ('dispatcher', 'dispatchers', 9999, 1, 'ALTER QMGR CHIDISPS({size})'),
    ('ssl', 'TLS tasks', 9999, 1, 'ALTER QMGR SSLTASKS({size})')),
  needs AS MATERIALIZED (
    SELECT *, CASE WHEN kind = 'log rate' THEN log_mb
                   WHEN resource = 'CHINIT task' THEN tasks ELSE capacity END AS size,
           CAST(0.999999 + CASE kind
             WHEN 'buffer pool' THEN future / 0.85
             WHEN 'log rate' THEN 12 * future
             WHEN 'adapter' THEN used_tasks * factor + 1
             WHEN 'dispatcher' THEN max(1, summed_pct * factor / 70, channels / 50.0)
             WHEN 'ssl' THEN max(1, summed_pct * factor / 70)
             ELSE future END AS INTEGER) AS needed
    FROM joined LEFT JOIN kinds USING (kind)),
  -- A spare task, and the second 12 hours of log, are headroom already.
  wants AS MATERIALIZED (
    SELECT *, coalesce(iif(resource IN ('CHINIT task', 'log rate'), 1, 1.25) * needed > size, 1)
                AS is_short,
           kind = 'buffer pool' AND size > 4 * max(1.25 * needed, 10000) AS is_idle,
           min(coalesce(most, 1e15), coalesce(rounding, 1) * CAST(
             0.999999 + iif(kind = 'log rate', 2.0, 1.25) * needed / coalesce(rounding, 1)
             AS INTEGER)) AS roomy
    FROM needs),
  verdicts AS MATERIALIZED (
    SELECT *, CASE WHEN size IS NULL OR is_idle AND recorded_days < 7 THEN 'unknown'
                   WHEN is_short THEN 'enlarge' WHEN is_idle THEN 'reduce' ELSE 'enough'
              END AS verdict,
           CASE WHEN is_idle THEN max(roomy, 10000) WHEN is_short THEN max(roomy, coalesce(size, 0))
                ELSE size END AS recommended
    FROM wants)
SELECT period, qsg, member AS qmgr, coalesce(shown, resource) AS resource,
       iif(shown IS NULL, name, '') AS object, round(size) AS current, needed,
       round(recommended) AS recommended,
       CASE resource WHEN 'log rate' THEN 'MB' WHEN 'CHINIT task' THEN 'tasks' ELSE unit END AS unit,
       trim(history
         || CASE kind
              WHEN 'buffer pool' THEN 'IBM advises keeping a pool under 85% full, where it starts'
                                      || ' to write pages out. '
              WHEN 'log rate' THEN 'IBM advises active logs that hold 12 to 24 hours. '
                || iif(size > 0 AND peak > 0,
                       printf('These hold %.1f hours at the peak. ', size / peak), '')
                || iif(switches > 0, printf('There were %,d switches, one in %,d MB. ',
                                            round(switches), round(filled_mb / switches)), '')
              WHEN 'adapter' THEN printf('%d were at least 1%% busy, and IBM advises one that is'
                                         || ' all but idle. ', used_tasks)
              WHEN 'dispatcher' THEN printf('Their peaks add up to %d%%, and each should stay under'
                                            || ' 70%% (our rule). IBM advises one for 50 channels,'
                                            || ' of which there will be %,d. ',
                                            round(summed_pct), round(channels))
              WHEN 'ssl' THEN printf('Their peaks add up to %d%%, and each should stay under 70%%'
                                     || ' (our rule). ', round(summed_pct))
              WHEN 'CHINIT storage below the bar' THEN 'SMF lacks the size of the region; IBM says'
                                                       || ' that it is unlikely to pass 1.6 GB. '
              ELSE '' END
         || iif(peak >= iif(kind = 'buffer pool', 0.85, 1) * capacity AND kind <> 'SMDS buffers'
                  OR kind = 'adapter' AND used_tasks >= size,
                'It reached its limit, so the true need may be higher. ', '')
         || CASE WHEN size IS NULL AND (kind = 'log rate' OR kind LIKE 'structure %')
                   THEN 'SMF does not record its size; ''smfq load --limits'' takes it.'
                 WHEN size IS NULL THEN 'It has no limit.'
                 WHEN is_idle THEN 'It is over four times as large as it need be'
                   || iif(recorded_days < 35, '; watch it over a month end first.', '.')
                 WHEN NOT is_short THEN ''
                 WHEN recommended = most THEN printf('MQ allows %,d at most; spread the work.', most)
                 WHEN kind LIKE '%storage' OR kind LIKE '%below the bar'
                   THEN 'Storage below the bar cannot grow past its region, so look for a leak, or'
                        || ' raise MEMLIMIT for that above it.'
                 WHEN kind = 'log rate' THEN 'Add data sets with DEFINE LOG.'
                 WHEN kind LIKE 'structure %'
                   THEN 'A quarter is added as headroom. Its size is in the CFRM policy.'
                 ELSE 'A quarter is added as headroom.' END) AS reason,
       verdict,
       iif(recommended <> size,
           replace(replace(replace(form, '{size}', CAST(recommended AS INTEGER)), '{qmgr}', member),
                   '{object}', replace(name, '''', '''''')), NULL) AS command,
       round(100.0 * needed / size, 2) AS needed_pct
FROM verdicts
ORDER BY instr('enlarge reduce unknown enough', verdict), needed_pct DESC, period, qsg, qmgr,
         resource, object;
