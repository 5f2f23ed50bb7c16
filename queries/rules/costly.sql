-- Something takes far more CPU or work than it should.
--
-- Each such measure of the model brings its own bound, floor and advice. The usual level is that of
-- the same object's other intervals in the checked time.
--
-- severity   warning, critical
-- threshold  factor 5 Times the usual level; more trips it, even below the bound. [ours]
-- threshold  min_extra_ms 100 Least time that such a rise has to cost in a quarter of an hour.
--            [ours]
-- judges     costs
-- by         15m
-- symptom-of *
-- needs      SELECT qmgr FROM judged_qmgrs WHERE kind = 'costs'
-- empty      No records that hold costs
-- blame      CPU: queue_cpu_us
-- report     elapsed-time queue --by 15m
-- next       slowest-tasks queue application
-- advice     Find what changed when it began.
SELECT *, iif(value >= critical, 'critical', 'warning') AS severity,
       value / bound AS size, iif(is_time, extra, 0) AS extra_cpu_us,
       printf('%s: %s, over %,d %s', meaning, amount(value, measure), base, base_name)
         || iif(usual < value / 2, ', against a usual ' || amount(usual, measure),
                ', against a bound of ' || amount(bound, measure))
         || iif(detail > 0, printf('. %s: %s in all', rtrim(detail_meaning, '.'), time_span(detail)),
                '') AS evidence
FROM (SELECT *, (value - level) * base AS extra, measure GLOB '*_us' AS is_time
      FROM (SELECT *, min(coalesce(usual, bound), bound) AS level
            FROM (SELECT *, :bounds ->> setting AS bound FROM readings WHERE kind = 'costs')))
WHERE value > bound
   OR value > :factor * usual AND value >= least AND (extra >= 1000 * :min_extra_ms OR NOT is_time);
