-- Something takes far longer than it should.
--
-- Each such measure of the model brings its own bound, floor and advice. The usual level is that of
-- the same object's other intervals in the checked time.
--
-- severity   warning
-- threshold  factor 5 Times the usual level; more trips it, even below the bound. [ours]
-- threshold  min_extra_ms 1000 Least time that such a rise has to cost in a quarter of an hour.
--            [ours]
-- judges     times
-- by         15m
-- symptom-of *
-- needs      SELECT qmgr FROM judged_qmgrs WHERE kind = 'times'
-- empty      No records that hold times
-- blame      wait in puts: put_wait_us
-- blame      wait in gets: get_io_us + max(get_delay_us, 0)
-- blame      wait in opens: open_wait_us
-- blame      wait in closes: close_wait_us
-- report     call-costs queue --by 15m
-- next       slowest-tasks queue application
-- advice     Find what changed when it began.
SELECT *, extra AS extra_wait_us,
       CASE measure WHEN 'mean_put_wait_us' THEN 'wait in puts'
            WHEN 'mean_get_wait_us' THEN 'wait in gets'
            WHEN 'mean_open_wait_us' THEN 'wait in opens'
            WHEN 'mean_close_wait_us' THEN 'wait in closes' ELSE '' END AS blame
FROM excesses
WHERE kind = 'times'
  AND (value > bound
       OR value > :factor * usual AND value >= least AND extra >= 1000 * :min_extra_ms);
