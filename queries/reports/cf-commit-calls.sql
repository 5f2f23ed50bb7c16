-- Which coupling facility requests do commits drive?
--
-- One row for each application, phase of commit and kind of CF request that occurred. The unit of
-- the times is unconfirmed; it is taken to be microseconds.
--
-- subject Coupling facility
-- rank    cf_calls
-- show    cf_calls cf_calls_per_verb async_pct mean_sync_us
-- chart   cf_calls
-- grows   verb_calls
-- empty   no commit made a CF request: no unit of work used a shared queue
-- column  verb_calls  The application's commits or prepares; it repeats for each kind of
--           request.
-- column  cf_calls_per_verb  CF requests per call of the verb.
WITH
  -- Counted apart, since a task that made no such request has committed all the same.
  verbs AS (SELECT period, own_period, qsg, qmgr, application, commits, prepares FROM work_figures)
SELECT verbs.own_period AS period, qsg, qmgr, application, verb, request, cf_calls,
       round(iif(verb = 'CMIT', commits, prepares)) AS verb_calls,
       round(1.0 * cf_calls / iif(verb = 'CMIT', commits, prepares), 2) AS cf_calls_per_verb,
       sync_calls, sync_us, mean_sync_us, async_calls, async_us, mean_async_us, async_pct
FROM cf_request_figures JOIN verbs USING (period, qsg, qmgr, application)
WHERE is_of_commits
ORDER BY cf_calls DESC, qsg, qmgr, application, verb, request, period;
