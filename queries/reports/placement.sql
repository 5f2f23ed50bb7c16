-- Which queues load a buffer pool, a page set or a CF structure?
--
-- Choose one with --pool, --pageset or --structure, then follow a queue to its applications with
-- --queue on application-cost or consumers. Shares are of the selected queues in the same pool or
-- structure. MQ records pool 0 and page set 0 for a task that moved no message, wherever the queue
-- is, so such rows are left out. It does the same for messages handed straight to a waiting getter.
-- Those go with the queue's other rows.
--
-- subject Buffer pools and page sets
-- rank    message_bytes
-- show    message_bytes byte_share_pct pageset_ios
-- chart   message_bytes
-- who     pool pageset structure buffer-pool-io
-- merge   byte_share_pct = share of message_bytes in qsg qmgr structure pool
-- merge   call_share_pct = share of message_calls in qsg qmgr structure pool
-- merge   io_share_pct = share of pageset_ios in qsg qmgr structure pool
-- merge   max max_depth
-- empty   no task moved a message, so MQ recorded no pool or page set for its queues
WITH
  uses AS (
    SELECT period, own_period, qsg, qmgr, member, structure, queue, messages, message_bytes,
           message_calls, pageset_ios, pageset_io_us, max_depth, 1000 * pageset + pool AS recorded
    FROM work_figures
    WHERE structure <> '' OR pool <> 0 OR pageset <> 0 OR messages > 0 OR pageset_ios > 0),
  placed AS (
    SELECT *, place % 1000 AS pool, place / 1000 AS pageset
    FROM (SELECT *, iif(recorded = 0 AND pageset_ios = 0,
                        coalesce(nullif(max(recorded) OVER same_time, 0), max(recorded) OVER ever),
                        recorded) AS place
          FROM uses
          WINDOW same_time AS (PARTITION BY qsg, member, structure, queue ORDER BY period
                               GROUPS CURRENT ROW),
                 ever AS (PARTITION BY qsg, member, structure, queue ORDER BY period
                          ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)))
SELECT min(own_period) AS period, qsg, qmgr, structure, pool, pageset, queue,
       sum(messages) AS messages,
       sum(message_bytes) AS message_bytes,
       round(100.0 * sum(message_bytes) / sum(sum(message_bytes)) OVER home, 2) AS byte_share_pct,
       sum(message_calls) AS message_calls,
       round(100.0 * sum(message_calls) / sum(sum(message_calls)) OVER home, 2) AS call_share_pct,
       sum(pageset_ios) AS pageset_ios,
       round(100.0 * sum(pageset_ios) / sum(sum(pageset_ios)) OVER home, 2) AS io_share_pct,
       sum(pageset_io_us) AS pageset_io_us, max(max_depth) AS max_depth
FROM placed
WHERE 1 /*filter pool pool*/ /*filter pageset pageset*/
GROUP BY placed.period, qsg, qmgr, structure, place, queue
WINDOW home AS (PARTITION BY placed.period, qsg, qmgr, structure, pool)
ORDER BY message_bytes DESC, message_calls DESC, qsg, qmgr, structure, pool, pageset, queue, period;
