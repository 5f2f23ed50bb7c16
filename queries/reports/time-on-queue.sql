-- Are the getters keeping up?
--
-- The time from put to get is known only once a message is got, so a queue that nobody reads is not
-- here: see queue-depth.
--
-- A time cannot be true if it is over ten years, which is how a negative one reads, or if a task's
-- mean is well above its longest. Those messages are counted as suspect, and kept out of the times.
-- So are those for which MQ recorded zeros, as some releases do for CICS tasks.
--
-- subject Queues
-- rank    mean_queued_us
-- show    removed mean_queued_us max_queued_us max_depth expired_by_gets
-- chart   mean_queued_us
-- empty   no task got a message
-- merge   none valid_puts max_depth
SELECT period, qsg, qmgr, queue, any_structure AS structure, removed, queued_us, mean_queued_us,
       max_queued_us, max_depth, valid_puts, expired_by_gets, expired_by_gets_pct, suspect_messages,
       unrecorded_messages, timed_messages
FROM work_figures
WHERE valid_gets > 0 OR removed > 0 OR expired_by_gets > 0
ORDER BY mean_queued_us DESC, removed DESC, qsg, qmgr, queue, period;
