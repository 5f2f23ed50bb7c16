-- An application starts a task, or opens the queue, for nearly every message.
--
-- A long task has a record in each interval, so no more tasks count than opened the queue.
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
-- report     churn application
-- next       slowest-tasks queue application
-- plot       opens_per_message per_message
-- advice     Stay connected, keep the queue open and get with a wait. If the application is
--            triggered, use TRIGTYPE(FIRST) and drain the queue.
SELECT qsg, qmgr, structure, queue, application, queue AS object, stamp, last_stamp, began,
       max(opens, tasks) AS size, cpu_us AS extra_cpu_us,
       printf('%s in %s for %,d messages by %s', counted(opens, 'open'),
              counted(tasks, 'task'), messages, application) AS evidence
FROM (SELECT qsg, group_concat(DISTINCT qmgr) AS qmgr, structure, queue, application,
             min(stamp) AS stamp, max(last_stamp) AS last_stamp, min(covers_from) AS began,
             sum(OPEN_COUNT) AS opens, sum(OPEN_CT_US + CLOSE_CT_US) AS cpu_us,
             min(sum(ROW_COUNT), sum(OPEN_COUNT) + sum(PUT1_COUNT)) AS tasks,
             sum(TOTAL_VALID_GETS) + sum(TOTAL_VALID_PUTS) AS messages
      FROM selected_queues
      WHERE TOTAL_VALID_GETS >= 0 AND TOTAL_VALID_PUTS >= 0
      GROUP BY period, qsg, structure, queue, application,
               iif(structure <> '' AND qsg <> '', '', qmgr))
WHERE (messages >= :min_messages OR (opens >= 10 AND cpu_us >= 1000 * :min_cpu_ms))
  AND max(opens, tasks) > :per_message * messages
  AND (NOT matches(queue, :except) OR matches(queue, :always));
