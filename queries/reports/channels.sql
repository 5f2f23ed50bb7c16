-- How much do channels carry, how well do they batch, and is the network slow?
--
-- All instances of a channel are added up. A client channel counts API calls, not messages, so they
-- have a column of their own. If nearly every batch is full, BATCHSZ or BATCHLIM is holding the
-- channel back. A longest time whose own timestamp is before the interval is left out.
--
-- subject Channels
-- rank    network_bytes
-- show    messages client_calls network_bytes messages_per_batch full_batch_pct mean_network_us
--         retrying_records
-- chart   network_bytes_per_sec
-- who     channel-headroom chinit-tasks
SELECT period, qsg, qmgr, channel, channel_type, network_bytes, network_bytes_per_sec, sent_bytes,
       received_bytes, messages, messages_per_sec, client_calls, batches, messages_per_batch,
       batch_size, full_batch_pct, mean_network_us, max_network_us, max_exit_us, put_retries,
       addresses, covered_secs, retrying_records, mean_exit_us, complete_pct
FROM channel_figures
ORDER BY network_bytes DESC, qsg, qmgr, channel, channel_type, period;
