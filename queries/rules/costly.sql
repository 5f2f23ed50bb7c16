-- Something takes far more CPU than it should.
--
-- Each such measure of the model brings its own bound, floor and advice. The usual level is that of
-- the same object's other intervals in the checked time.
--
-- severity   warning
-- threshold  factor 5 Times the usual level; more trips it, even below the bound. [ours]
-- threshold  min_extra_ms 100 Least time that such a rise has to cost in a quarter of an hour.
--            [ours]
-- judges     costs
-- by         15m
-- symptom-of *
-- needs      SELECT qmgr FROM judged_qmgrs WHERE kind = 'costs'
-- empty      No records that hold costs
-- blame      CPU: queue_cpu_us
-- report     call-costs queue --by 15m
-- next       slowest-tasks queue application
-- advice     Find what changed when it began.
SELECT *, extra AS extra_cpu_us
FROM excesses
WHERE kind = 'costs'
  AND (value > bound
       OR value > :factor * usual AND value >= least AND extra >= 1000 * :min_extra_ms);
