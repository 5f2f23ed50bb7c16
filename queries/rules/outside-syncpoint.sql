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
SELECT period, qsg, owner, writers AS qmgr, structure, queue, application, queue AS object, began,
       first_seen AS stamp, last_seen AS last_stamp, message_forces AS size,
       message_force_us AS extra_wait_us,
       printf('%,d log forces inside the puts and gets of %,d persistent messages by %s',
              message_forces, persistent_messages, application) AS evidence
FROM work_figures
WHERE persistent_messages > 0 AND message_forces > :forces_per_message * persistent_messages
  AND (persistent_messages >= :min_messages OR message_force_us >= 1000 * :min_elapsed_ms)
  AND (NOT matches(queue, :except) OR matches(queue, :always));
