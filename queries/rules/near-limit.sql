-- Something is close to its limit.
--
-- Each level of the model that has a limit brings its own bound and advice.
--
-- severity   warning, critical
-- judges     levels
-- by         15m
-- symptom-of *
-- needs      SELECT qmgr FROM judged_qmgrs WHERE kind = 'levels'
-- empty      No records that hold levels with a limit
-- report     storage --by 15m
-- advice     Raise the limit, or find what uses it up.
SELECT *, iif(score >= critical, 'critical', 'warning') AS severity, score AS size,
       printf('%s: %s, which is %.0f%% of the limit of %s', meaning, amount(value, measure), score,
              amount(base, measure)) AS evidence
FROM readings
WHERE kind = 'levels' AND score > :bounds ->> setting;
