-- Which MQ calls drive which coupling facility requests?
--
-- One row for each queue, verb and kind of CF request that occurred. The unit of the times is
-- unconfirmed; it is taken to be microseconds.
--
-- subject Coupling facility
-- rank    cf_calls
-- show    cf_calls cf_calls_per_verb async_pct mean_sync_us
-- chart   cf_calls
-- grows   verb_calls
-- empty   no call on a queue made a CF request: the queues that were used are all private
-- column  verb_calls  Calls of the verb on the queue; it repeats for each kind of request.
-- column  cf_calls_per_verb  CF requests per call of the verb.
WITH
  -- Counted apart, since a task that made no such request has called the verb all the same.
  verbs AS (
    SELECT period, own_period, qsg, qmgr, queue, opens, closes, gets, puts, put1s FROM work_figures)
SELECT own_period AS period, qsg, qmgr, any_structure AS structure, queue, verb, request, cf_calls,
       round(made) AS verb_calls, round(1.0 * cf_calls / made, 2) AS cf_calls_per_verb, sync_calls,
       sync_us, mean_sync_us, async_calls, async_us, mean_async_us, async_pct
FROM (SELECT verbs.own_period, qsg, qmgr, any_structure, queue, verb, request, cf_calls, sync_calls,
             sync_us, mean_sync_us, async_calls, async_us, mean_async_us, async_pct,
             CASE verb WHEN 'OPEN' THEN opens WHEN 'CLOSE' THEN closes WHEN 'GET' THEN gets
                       WHEN 'PUT' THEN puts - put1s WHEN 'PUT1' THEN put1s END AS made
      FROM cf_request_figures JOIN verbs USING (period, qsg, qmgr, queue)
      WHERE NOT is_of_commits)
ORDER BY cf_calls DESC, qsg, qmgr, queue, verb, request, period;
