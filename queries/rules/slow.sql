-- Something takes far longer than it should.
--
-- Each such measure of the model brings its own bound, floor and advice. The usual level is that of
-- the same object's other intervals in the checked time.
--
-- severity   warning, critical
-- threshold  factor 5 Times the usual level; more trips it, even below the bound. [ours]
-- threshold  min_extra_ms 1000 Least time that such a rise has to cost in a quarter of an hour.
--            [ours]
-- judges     times
-- by         15m
-- symptom-of *
-- needs      SELECT qmgr FROM judged_qmgrs WHERE kind = 'times'
-- empty      No records that hold times
-- blame      wait: GET_ET_US + PUT_ET_US + PUT1_ET_US + OPEN_ET_US + CLOSE_ET_US - GET_CT_US
--            - PUT_CT_US - PUT1_CT_US - OPEN_CT_US - CLOSE_CT_US
-- report     elapsed-time queue --by 15m
-- next       slowest-tasks queue application
-- advice     Find what changed when it began.
SELECT *, iif(value >= critical, 'critical', 'warning') AS severity,
       value / bound AS size, iif(measure = 'mean_queued_us', '', NULL) AS blame,
       extra AS extra_wait_us,
       printf('%s: %s, over %,d %s', meaning, amount(value, measure), base, base_name)
         || iif(usual < value / 2, ', against a usual ' || amount(usual, measure),
                ', against a bound of ' || amount(bound, measure))
         || iif(detail > 0, printf('. %s: %s in all', rtrim(detail_meaning, '.'), time_span(detail)),
                '') AS evidence
FROM (SELECT *, (value - level) * base AS extra
      FROM (SELECT *, min(coalesce(usual, bound), bound) AS level
            FROM (SELECT *, :bounds ->> setting AS bound FROM readings WHERE kind = 'times')))
WHERE value > bound
   OR value > :factor * usual AND value >= least AND extra >= 1000 * :min_extra_ms;
