-- Gets read their way down a private queue, and no index helps them.
--
-- Each application is judged apart, so that another's cheap gets do not hide it. Gets for a
-- particular message on a queue with no index are left to unindexed-gets. System queues are judged
-- like any other.
--
-- severity   warning
-- threshold  skipped_per_get 50 Messages skipped for each get; more trips it. [ours]
-- threshold  min_skipped 10000 Fewest skipped messages in a quarter of an hour. [ours]
-- threshold  min_cpu_ms 100 CPU time of the gets that passes that floor too. [ours]
-- threshold  min_elapsed_ms 1000 Elapsed time of the gets that passes it too. [ours]
-- by         15m
-- wastes     gets
-- report     index-candidates queue --by 15m
-- next       slowest-tasks queue application
-- blame      skipped messages: GET_MESSAGES_SKIPPED_COUNT
-- plot       steps_per_get skipped_per_get
-- advice     Look for a message selector, or a match on another field than the one that INDXTYPE
--            names. Match on the indexed field instead. Until then keep the queue shallow, since
--            each get passes over the messages ahead of its own, uncommitted ones included.
SELECT qsg, qmgr, queue, queue AS object, min(stamp) AS stamp, max(last_stamp) AS last_stamp,
       min(began) AS began,
       sum(skipped) AS size,
       printf('%s skipped %s messages each, with INDXTYPE(%s)', counted(sum(gets), 'get'),
              figure(1.0 * sum(skipped) / sum(gets)), upper(max(index_type)))
         || iif(sum(selectors) > 0, ' and a selector', '') AS evidence
FROM (SELECT period, qsg, qmgr, queue, "INDEX" AS index_type,
             min(stamp) AS stamp, max(last_stamp) AS last_stamp, min(covers_from) AS began,
             sum(GET_COUNT) AS gets, sum(GET_MESSAGES_SKIPPED_COUNT) AS skipped,
             sum(SELECT_COUNT) AS selectors, sum(GET_CT_US) AS cpu_us, sum(GET_ET_US) AS elapsed_us
      FROM selected_queues
      WHERE structure = '' AND GET_COUNT > 0
        AND ("INDEX" <> 'None' OR GET_DEST_SPECIFIC_COUNT + GET_BROWSE_SPECIFIC_COUNT = 0)
        AND queue IN (SELECT queue FROM selected_queues
                      WHERE GET_COUNT > 0
                        AND GET_MESSAGES_SKIPPED_COUNT >= :skipped_per_get * GET_COUNT)
      GROUP BY period, qsg, qmgr, queue, index_type, application
      HAVING skipped > :skipped_per_get * gets)
GROUP BY period, qsg, qmgr, queue
HAVING sum(skipped) >= :min_skipped OR sum(cpu_us) >= 1000 * :min_cpu_ms
    OR sum(elapsed_us) >= 1000 * :min_elapsed_ms;
