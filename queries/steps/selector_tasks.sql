-- When each task that opened a queue with a selector went on getting from it, whatever the selected
-- time.
--
-- Only the record in which a task opens the queue shows its selector. This reads all the detail, so
-- ask it only about queues that are being searched. Each span holds in local time and in UTC.
SELECT QMGR AS holder, BASE_NAME AS selected_queue,
       datetime(min(DATE || ' ' || TIME), min(-max(UTC_OFFSET_MINUTES), 0) || ' minutes') AS since,
       datetime(max(DATE || ' ' || TIME), max(-min(UTC_OFFSET_MINUTES), 0) || ' minutes') AS until
FROM WQ
WHERE SELECT_COUNT > 0 OR (OPEN_COUNT = 0 AND GET_COUNT > 0)
GROUP BY QMGR, BASE_NAME, CORRELATION
HAVING max(SELECT_COUNT) > 0 AND count(*) > 1;
