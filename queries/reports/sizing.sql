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
-- column  recommended  The size to set: the present one if that will do; empty if none can be set.
-- column  unit         Unit of the three sizes.
-- column  reason       The arithmetic, and where its rule comes from.
-- column  verdict      "enlarge", "reduce", "enough", or "unknown" where the data cannot tell.
-- column  command      The MQSC command that makes the change, where there is one.
-- column  needed_pct   The needed size as a share of the present one.
WITH
  levels AS MATERIALIZED (
    SELECT period, qsg, member, resource, name, unit, capacity, peak, recorded_days,
           peak + coalesce(growth, 0) * horizon_days AS future,
           iif(recorded_days = 1, 'On the one day with records',
               printf('Over %,d days', recorded_days))
             || ' the peak was '
             || iif(peak >= 100 OR peak = round(peak), printf('%,d', round(peak)), round(peak, 2))
             || iif(unit GLOB '%*', '', ' ') || iif(peak = 1 AND unit GLOB '[bcm]*s',
                                                    rtrim(unit, 's'), unit)
             || CASE WHEN growth IS NULL THEN '; that is too short to measure growth. '
                     WHEN growth = 0 THEN ', with no steady growth. '
                     ELSE printf(', and growth of %.4g a day adds %,d in %,d days. ', growth,
                                 round(growth * horizon_days), horizon_days) END
             || coalesce('It is forecast to reach its limit on ' || reaches_limit_on || '. ', '')
             AS history
    FROM level_forecasts CROSS JOIN selected_times
    WHERE outlook <> 'stopped reporting'),
  logs AS (
    SELECT report_period AS period, qsg, member, filled_mb, switches,
           (SELECT QMGR FROM site_limits WHERE RESOURCE = 'active log' AND member GLOB QMGR
            ORDER BY instr(QMGR, '*') > 0, length(QMGR) DESC) AS pattern
    FROM log_figures),
  pools AS (
    SELECT report_period AS period, qsg, member, 'buffer pool' AS resource,
           CAST(pool AS TEXT) AS name, final_buffers
    FROM pool_figures),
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
    SELECT levels.*, final_buffers, tasks, switches, filled_mb, summed_pct, used_tasks,
           coalesce(future / peak, 1) AS factor,
           max(iif(resource = 'current channels', future, 0))
             OVER (PARTITION BY period, qsg, member) AS channels,
           (SELECT sum(VALUE) FROM site_limits
            WHERE RESOURCE = 'active log' AND QMGR = pattern COLLATE NOCASE) AS log_mb,
           iif(resource = 'CHINIT task', name, resource) AS kind
    FROM levels
    LEFT JOIN logs USING (period, qsg, member)
    LEFT JOIN pools USING (period, qsg, member, resource, name)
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
                   WHEN resource = 'CHINIT task' THEN tasks
                   ELSE coalesce(final_buffers, capacity) END AS size,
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
           kind = 'log rate' OR kind LIKE 'structure %' AS is_typed,
           kind IN ('storage', 'CHINIT storage below the bar') AS is_fixed,
           min(coalesce(most, 1e15), coalesce(rounding, 1) * CAST(
             0.999999 + iif(kind = 'log rate', 2.0, 1.25) * needed / coalesce(rounding, 1)
             AS INTEGER)) AS roomy
    FROM needs),
  verdicts AS MATERIALIZED (
    SELECT *, CASE WHEN size IS NULL AND is_typed OR is_idle AND recorded_days < 7 THEN 'unknown'
                   WHEN size IS NULL THEN 'enough'
                   WHEN is_short THEN 'enlarge' WHEN is_idle THEN 'reduce' ELSE 'enough'
              END AS verdict,
           CASE WHEN is_idle THEN max(roomy, 10000)
                WHEN NOT is_short THEN size
                WHEN is_fixed OR size IS NULL AND NOT is_typed THEN NULL
                ELSE max(roomy, coalesce(size, 0)) END AS recommended
    FROM wants)
SELECT period, qsg, member AS qmgr, coalesce(shown, resource) AS resource,
       iif(shown IS NULL, name, '') AS object, round(size, 2 * (size < 10)) AS current, needed,
       round(recommended, 2 * (recommended < 10)) AS recommended,
       CASE resource WHEN 'log rate' THEN 'MB' WHEN 'CHINIT task' THEN 'tasks' ELSE unit END
         AS unit,
       trim(history
         || CASE kind
              WHEN 'buffer pool' THEN printf(
                'MQ writes pages out at 85%% full, and IBM advises staying under that:'
                || ' %,d / 0.85 is %,d. ', round(future), needed)
              WHEN 'log rate' THEN printf(
                'IBM advises active logs that hold 12 to 24 hours: 12 hours take %,d MB. ', needed)
                || iif(size > 0, printf('These hold %.1f hours at the peak. ', size / peak), '')
                || iif(switches > 0, printf('Log switches: %,d, or one in %,d MB. ',
                                            round(switches), round(filled_mb / switches)), '')
              WHEN 'adapter' THEN printf(
                'Adapters at least 1%% busy: %d%s. IBM advises a spare one, which makes %d. ',
                used_tasks, iif(factor > 1, printf(', times %.2f for growth', factor), ''), needed)
              WHEN 'dispatcher' THEN printf(
                'Their peaks come to %d%%, and each should stay under 70%% (our rule). IBM advises'
                || ' one for 50 channels, of which there will be %,d. That takes %d. ',
                round(summed_pct * factor), round(channels), needed)
              WHEN 'ssl' THEN printf(
                'Their peaks come to %d%%, and each should stay under 70%% (our rule).'
                || ' That takes %d. ', round(summed_pct * factor), needed)
              WHEN 'CHINIT storage below the bar'
                THEN 'SMF lacks the size of the region, so 1,600 MB is assumed. '
              ELSE '' END
         || iif(peak >= iif(kind = 'buffer pool', 0.85, 1) * coalesce(final_buffers, capacity)
                  OR kind = 'adapter' AND used_tasks >= size,
                'It reached its limit, so the true need may be higher. ', '')
         || CASE WHEN size IS NULL AND NOT is_typed THEN 'It has no limit.'
                 WHEN is_idle THEN 'It is over four times as large as it need be, with headroom and'
                   || ' at least 10,000 buffers (our rule)'
                   || iif(recorded_days < 35, '; watch it over a month end first.', '.')
                 WHEN NOT is_short THEN ''
                 WHEN is_fixed THEN 'The region cannot be enlarged, so look for a leak, or move'
                                    || ' buffer pools above the bar and work to other members.'
                 WHEN recommended = most
                   THEN printf('MQ allows %,d at most; spread the work.', most)
                 WHEN kind = 'log rate' THEN printf('24 hours, rounded up, take %,d MB. ', roomy)
                 ELSE printf('%,d and a quarter for headroom (our rule), rounded up, is %,d. ',
                             needed, roomy) END
         || CASE WHEN size IS NULL AND is_typed
                   THEN 'SMF does not record its size; ''smfq load --limits'' takes it.'
                 WHEN size IS NULL OR NOT is_short OR is_fixed THEN ''
                 WHEN kind = 'log rate' THEN 'Add data sets with DEFINE LOG.'
                 WHEN kind LIKE 'structure %' THEN 'Its size is in the CFRM policy.'
                 WHEN kind LIKE '%storage%' THEN 'Raise MEMLIMIT in its procedure.'
                 WHEN kind IN ('active channels', 'TCP channels') THEN 'It may not pass MAXCHL.'
                 ELSE '' END) AS reason,
       verdict,
       iif(recommended <> size AND verdict <> 'unknown',
           replace(replace(replace(form, '{size}', CAST(recommended AS INTEGER)), '{qmgr}', member),
                   '{object}', replace(name, '''', ''''''))
             || iif(kind = 'queue depth' AND member = '', ' QSGDISP(SHARED)', ''), NULL) AS command,
       round(100.0 * needed / size, 2) AS needed_pct
FROM verdicts
ORDER BY instr('enlarge reduce unknown enough', verdict), needed_pct DESC, period, qsg, qmgr,
         resource, object;
