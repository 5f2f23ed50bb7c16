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
SELECT period, qsg, owner, writers AS qmgr, structure, queue, application, queue AS object, began,
       first_seen AS stamp, last_seen AS last_stamp, max(opens, opening_tasks) AS size,
       open_cpu_us AS extra_cpu_us,
       printf('%s in %s for %,d messages by %s', counted(opens, 'open'),
              counted(opening_tasks, 'task'), messages, application)
         || iif(is_triggered, printf('; the puts to it generated %,d messages, such as triggers',
                                     generated), '') AS evidence,
       CASE WHEN is_triggered
              THEN 'Nearly every message starts a task. Use TRIGTYPE(FIRST) in place of EVERY, and'
                   || ' have the triggered program wait for more messages before it ends.'
            WHEN gets > 0 THEN NULL
            WHEN opens > 2 * opening_tasks THEN 'Keep the queue open between puts.'
            WHEN any_appl_type = 'CICS' THEN 'Use MQPUT1 where a transaction puts one message.'
            ELSE 'Stay connected, and keep the queue open between puts.'
       END AS advice
FROM (SELECT period, qsg, owner, writers, structure, queue, application, any_appl_type, began,
             first_seen, last_seen, opens, opening_tasks, open_cpu_us, messages, gets,
             sum(generated_messages) OVER every AS generated,
             sum(generated_messages) OVER every > 0.5 * sum(valid_puts) OVER every AS is_triggered
      FROM work_figures
      WINDOW every AS (PARTITION BY period, qsg, owner, structure, queue))
WHERE (messages >= :min_messages OR (opens >= 10 AND open_cpu_us >= 1000 * :min_cpu_ms))
  AND max(opens, opening_tasks) > :per_message * messages
  AND (any_appl_type <> 'CICS' OR opens > 0 OR is_triggered)
  AND (NOT matches(queue, :except) OR matches(queue, :always));
