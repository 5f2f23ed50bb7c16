-- Which queues load a buffer pool, a page set or a CF structure?
--
-- Choose one with --pool, --pageset or --structure, then follow a queue to its applications with
-- --queue on application-cost or consumers. Shares are of the selected queues in the same pool or
-- structure. MQ records pool 0 and page set 0 for a task that moved no message, wherever the queue
-- is, so such rows are left out.
--
-- subject Buffer pools and page sets
-- rank    message_bytes
-- show    message_bytes byte_share_pct pageset_ios
-- chart   message_bytes
-- who     pool pageset structure buffer-pool-io
-- empty   no task moved a message, so MQ recorded no pool or page set for its queues
SELECT period, qsg, qmgr, structure, pool, pageset, queue, messages, message_bytes, byte_share_pct,
       message_calls, call_share_pct, pageset_ios, io_share_pct, pageset_io_us, max_depth
FROM work_figures
WHERE structure <> '' OR pool <> 0 OR pageset <> 0 OR messages > 0 OR pageset_ios > 0
ORDER BY message_bytes DESC, message_calls DESC, qsg, qmgr, structure, pool, pageset, queue, period;
