-- Gets read their way down a private queue, and no index helps them.
--
-- Each application is judged apart, so that another's cheap gets do not hide it. Gets for a
-- particular message on a queue with no index are left to unindexed-gets. System queues are judged
-- like any other.
--
-- severity   warning
-- adds       up
-- threshold  skipped_per_get 50 Messages skipped for each get; more trips it. [ours]
-- threshold  min_skipped 10000 Fewest skipped messages in a quarter of an hour. [ours]
-- threshold  min_cpu_ms 100 CPU time of the gets that passes that floor too. [ours]
-- threshold  min_elapsed_ms 1000 Elapsed time of the gets that passes it too. [ours]
-- by         15m
-- wastes     gets
-- report     index-candidates queue --by 15m
-- next       slowest-tasks queue application
-- blame      skipped messages: skipped_messages
-- plot       steps_per_get skipped_per_get
-- advice     Look for a match on another field than the one that INDXTYPE names, and match on the
--            indexed field instead. Until then keep the queue shallow, since each get passes over
--            the messages ahead of its own, uncommitted ones included.
WITH selecting AS MATERIALIZED (SELECT * FROM selector_tasks)
SELECT qsg, qmgr, queue, queue AS object, min(began) AS began, min(first_seen) AS stamp,
       max(last_seen) AS last_stamp, sum(skipped_messages) AS size,
       printf('%s skipped %s messages each, with INDXTYPE(%s)', counted(sum(gets), 'get'),
              figure(1.0 * sum(skipped_messages) / sum(gets)), upper(max(index_type)))
         || iif(max(has_selector), ' and a selector', '') AS evidence,
       iif(max(has_selector),
           'A selector reads down the queue. Match on CorrelId or MsgId instead, with INDXTYPE to'
           || ' suit. Until then keep the queue shallow.', NULL) AS advice
FROM (SELECT period, qsg, qmgr, queue, application, index_type, began, first_seen, last_seen, gets,
             skipped_messages, get_cpu_us, get_us,
             selector_opens > 0
               OR EXISTS (SELECT 1 FROM selecting
                          WHERE selected_queue = queue AND holder = qmgr
                            AND since <= last_seen AND until >= first_seen) AS has_selector
      FROM work_figures
      WHERE structure = '' AND is_getter AND (index_type <> 'None' OR NOT is_matcher)
        AND skipped_messages > :skipped_per_get * gets)
GROUP BY period, qsg, qmgr, queue
HAVING size >= :min_skipped OR sum(get_cpu_us) >= 1000 * :min_cpu_ms
    OR sum(get_us) >= 1000 * :min_elapsed_ms;
