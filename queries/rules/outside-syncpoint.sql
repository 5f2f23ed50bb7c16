-- An application waits for the log on every persistent message.
--
-- severity   warning
-- threshold  forces_per_message 0.9 Log forces for each persistent put or get; more trips it.
--            [ours]
-- threshold  min_messages 1000 Fewest persistent messages in an hour. [ours]
-- threshold  min_elapsed_ms 1000 Time spent in those log forces that passes that floor too. [ours]
-- threshold  except SYSTEM.* Queues to leave out. [ours]
-- threshold  always SYSTEM.*.TRANSMIT.* Queues to judge all the same, since applications' messages
--            pass through them. [ours]
-- by         hour
-- needs      SELECT DISTINCT qmgr FROM selected_queues WHERE PUT_LOGFORCE_COUNT IS NOT NULL
-- empty      No task records of a release that counts log forces
-- report     commits application --by hour
-- next       slowest-tasks queue application
-- plot       forces_per_message forces_per_message
-- advice     Put and get under syncpoint, and commit in batches. If the queue only stands in for a
--            work file, use a file or non-persistent messages.
SELECT qsg, qmgr, structure, queue, application, queue AS object, stamp, last_stamp, began,
       forces AS size, elapsed_us AS extra_wait_us,
       printf('%,d log forces inside the puts and gets of %,d persistent messages by %s', forces,
              messages, application) AS evidence
FROM (SELECT qsg, group_concat(DISTINCT qmgr) AS qmgr, structure, queue, application,
             min(stamp) AS stamp, max(last_stamp) AS last_stamp, min(covers_from) AS began,
             sum(GET_LOGFORCE_COUNT + PUT_LOGFORCE_COUNT + PUT1_LOGFORCE_COUNT) AS forces,
             sum(GET_LOGFORCE_ET_US + PUT_LOGFORCE_ET_US + PUT1_LOGFORCE_ET_US) AS elapsed_us,
             sum(GET_PERSISTENT_COUNT + PUT_PERSISTENT_COUNT + PUT1_PERSISTENT_COUNT) AS messages
      FROM selected_queues
      WHERE GET_PERSISTENT_COUNT + PUT_PERSISTENT_COUNT + PUT1_PERSISTENT_COUNT > 0
      GROUP BY period, qsg, structure, queue, application,
               iif(structure <> '' AND qsg <> '', '', qmgr))
WHERE (messages >= :min_messages OR elapsed_us >= 1000 * :min_elapsed_ms)
  AND 1.0 * forces / messages > :forces_per_message
  AND (NOT matches(queue, :except) OR matches(queue, :always));
