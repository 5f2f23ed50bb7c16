-- Each task that opened a queue with a selector, and kept it open for more than one record.
--
-- Only the record in which a task opens the queue shows its selector. The times are widened to hold
-- both in local time and in UTC. This reads all the detail, so it is slow on a large database.
--
-- key    holder          The queue manager.
-- key    selected_queue  The queue.
-- column since           When the task's first record of the queue was written.
-- column until           When its last was.
SELECT QMGR AS holder, BASE_NAME AS selected_queue,
       datetime(min(DATE || ' ' || TIME),
                min(-coalesce(max(UTC_OFFSET_MINUTES), 0), 0) || ' minutes') AS since,
       datetime(max(DATE || ' ' || TIME),
                max(-coalesce(min(UTC_OFFSET_MINUTES), 0), 0) || ' minutes') AS until
FROM WQ
WHERE SELECT_COUNT > 0 OR (OPEN_COUNT = 0 AND GET_COUNT > 0)
GROUP BY QMGR, BASE_NAME, CORRELATION
HAVING max(SELECT_COUNT) > 0 AND count(*) > 1;
