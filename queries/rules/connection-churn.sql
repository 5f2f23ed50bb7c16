-- An application starts a task, or opens the queue, for nearly every message.
--
-- A long task has a record in each interval, so no more tasks count than opened the queue. A CICS
-- transaction that only calls MQPUT1 has nothing to save, unless each message starts another task.
-- Triggers count among the messages that the queue manager generates.
--
-- severity   note
-- threshold  per_message 0.5 Opens, or tasks, for each message; more trips it. [ours]
-- threshold  min_messages 1000 Fewest messages in an hour. [ours]
-- threshold  min_cpu_ms 100 CPU time of ten or more opens and their closes that passes that floor
--            too. [ours]
-- threshold  except SYSTEM.* Queues to leave out. [ours]
-- threshold  always SYSTEM.*.TRANSMIT.* Queues to judge all the same, since applications' messages
--            pass through them. [ours]
-- by         hour
-- report     churn application --by hour
-- next       slowest-tasks queue application
-- plot       opens_per_message per_message
-- advice     Stay connected, keep the queue open and get with a wait.
SELECT qsg, qmgr, structure, queue, application, queue AS object, stamp, last_stamp, began,
       max(opens, tasks) AS size, cpu_us AS extra_cpu_us,
       printf('%s in %s for %,d messages by %s', counted(opens, 'open'),
              counted(tasks, 'task'), messages, application)
         || iif(is_triggered, printf('; the puts to it generated %,d messages, such as triggers',
                                     generated), '') AS evidence,
       CASE WHEN is_triggered
              THEN 'Nearly every message starts a task. Use TRIGTYPE(FIRST) in place of EVERY, and'
                   || ' have the triggered program wait for more messages before it ends.'
            WHEN gets > 0 THEN NULL
            WHEN opens > 2 * tasks THEN 'Keep the queue open between puts.'
            WHEN is_cics THEN 'Use MQPUT1 where a transaction puts one message.'
            ELSE 'Stay connected, and keep the queue open between puts.'
       END AS advice
FROM (SELECT *, sum(own_generated) OVER every AS generated,
             sum(own_generated) OVER every > 0.5 * sum(puts) OVER every AS is_triggered
      FROM (SELECT period, qsg, group_concat(DISTINCT qmgr) AS qmgr, structure, queue, application,
                   iif(structure <> '' AND qsg <> '', '', qmgr) AS home,
                   min(stamp) AS stamp, max(last_stamp) AS last_stamp, min(covers_from) AS began,
                   sum(OPEN_COUNT) AS opens, sum(OPEN_CT_US + CLOSE_CT_US) AS cpu_us,
                   min(sum(ROW_COUNT), sum(OPEN_COUNT) + sum(PUT1_COUNT)) AS tasks,
                   sum(TOTAL_VALID_GETS) + sum(TOTAL_VALID_PUTS) AS messages,
                   sum(GET_COUNT) AS gets, sum(TOTAL_VALID_PUTS) AS puts,
                   sum(GENERATED_MSGS) AS own_generated, min(APPL_TYPE = 'CICS') AS is_cics
            FROM selected_queues
            WHERE TOTAL_VALID_GETS >= 0 AND TOTAL_VALID_PUTS >= 0
            GROUP BY period, qsg, structure, queue, application, home)
      WINDOW every AS (PARTITION BY period, qsg, home, structure, queue))
WHERE (messages >= :min_messages OR (opens >= 10 AND cpu_us >= 1000 * :min_cpu_ms))
  AND max(opens, tasks) > :per_message * messages
  AND (NOT is_cics OR opens > 0 OR is_triggered)
  AND (NOT matches(queue, :except) OR matches(queue, :always));
