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
-- merge   max batch_size max_network_us max_exit_us
-- merge   messages_per_batch = messages / batches
-- merge   full_batch_pct = mean by batches
-- key     period
-- key     qsg
-- key     qmgr
-- key     channel
-- key     channel_type           Type of channel, such as Sender, Receiver or SvrConn.
-- count   network_bytes          Data sent and received over the channel, control flows included.
-- column  network_bytes_per_sec  Bytes sent and received per second.
-- count   sent_bytes             Data sent over the channel.
-- count   received_bytes         Data received over the channel.
-- count   messages               Messages that the channel moved; empty for a client channel.
-- column  messages_per_sec       Messages that the channel moved per second.
-- count   client_calls           API calls over a client channel.
-- count   batches                Batches completed.
-- column  messages_per_batch     Mean number of messages in a batch.
-- column  batch_size             Highest limit on the messages in a batch (BATCHSZ).
-- column  full_batch_pct         Share of the batches that ended at a limit.
-- column  mean_network_us        Mean network round trip at the end of a batch.
-- column  max_network_us         Slowest network round trip at the end of a batch.
-- column  max_exit_us            Longest time in channel exits.
-- count   put_retries            Puts that the receiver had to retry, as on a full queue.
-- column  addresses              Number of different partner addresses.
-- column  covered_secs           Time that the records cover, and that the rates are over:
--                                intervals in which any channel ran.
-- count   retrying_records       Records in which the channel was retrying its connection.
SELECT period, qsg, qmgr, channel,
       TYPE AS channel_type,
       sum(BYTES_SENT + BYTES_RECEIVED) AS network_bytes,
       round(round(sum((BYTES_SENT + BYTES_RECEIVED) / covered_secs), 9), 2)
         AS network_bytes_per_sec,
       sum(BYTES_SENT) AS sent_bytes,
       sum(BYTES_RECEIVED) AS received_bytes,
       iif(TYPE = 'SvrConn', NULL, sum(MSG_ALL_COUNT)) AS messages,
       iif(TYPE = 'SvrConn', NULL, round(round(sum(MSG_ALL_COUNT / covered_secs), 9), 2))
         AS messages_per_sec,
       iif(TYPE = 'SvrConn', sum(MSG_ALL_COUNT), NULL) AS client_calls,
       sum(BATCHES) AS batches,
       round(1.0 * sum(MSG_ALL_COUNT) / sum(BATCHES), 2) AS messages_per_batch,
       iif(TYPE = 'SvrConn', NULL, nullif(max(BATCHSIZE), 0)) AS batch_size,
       round(100.0 * sum(FULL_BATCHES) / sum(BATCHES), 2) AS full_batch_pct,
       round(total(NET_TIME_TOTAL_US) / sum(NET_TIMED_BATCHES), 2) AS mean_network_us,
       nullif(max(FRESH_NET_TIME_MAX), 0) AS max_network_us,
       max(FRESH_EXIT_TIME_MAX) AS max_exit_us,
       sum(PUT_RETRY_COUNT) AS put_retries,
       count(DISTINCT CONNECTION_NAME) AS addresses,
       round(max(covered_secs), 3) AS covered_secs,
       sum(RETRYING_RECORDS) AS retrying_records
FROM selected_qcst
GROUP BY period, qsg, qmgr, channel, channel_type
ORDER BY network_bytes DESC, period, qsg, qmgr, channel, channel_type;
