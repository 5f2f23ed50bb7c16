-- What channels carried. A client channel counts API calls, not messages.
SELECT
  -- key Type of channel, such as Sender, Receiver or SvrConn.
  TYPE AS channel_type,
  -- key The partner's network address.
  CONNECTION_NAME AS address,
  -- key The client application, or the remote queue manager.
  REMOTE_QMGR_OR_APP AS partner,
  -- max label: Type of channel, such as Sender, Receiver or SvrConn.
  channel_type AS any_channel_type,
  -- max label: The partner's MQ product code; if several, the last in alphabetical order.
  nullif(REMOTE_PRODUCT_ID, '') AS partner_product,
  -- min label: The oldest MQ release that the partner ran.
  nullif(REMOTE_PRODUCT_VERSION, '') AS partner_version,
  -- min label: TLS cipher suite in hexadecimal; if several, the lowest.
  iif(SSL_CIPHERSUITE > 0, printf('%04X', SSL_CIPHERSUITE), NULL) AS cipher_suite,

  -- distinct level: Number of different partner addresses.
  address AS addresses,
  -- distinct level: Channel instances; one that spans intervals counts once.
  printf('%s %s %s %s %s %s %d %d', member, channel, address, partner, START_DATE, START_TIME,
         SSL_CIPHERSUITE, INSTANCE_NUMBER) AS instances,
  -- distinct level: Channel instances with no TLS.
  iif(SSL_CIPHERSUITE = 0, instances, NULL) AS unencrypted_instances,

  -- sum volume: Data sent over the channel.
  BYTES_SENT AS sent_bytes,
  -- sum volume: Data received over the channel.
  BYTES_RECEIVED AS received_bytes,
  -- sum volume: Data sent and received over the channel, control flows included.
  sent_bytes + received_bytes AS network_bytes,
  -- sum volume: Messages that the channel moved; empty for a client channel.
  iif(TYPE = 'SvrConn', NULL, MSG_ALL_COUNT) AS messages,
  -- sum volume: Persistent messages that the channel moved; empty for a client channel.
  iif(TYPE = 'SvrConn', NULL, MSG_PERSISTENT_COUNT) AS persistent_messages,
  -- sum volume: Message data that the channel moved.
  NUMBER_BYTES AS message_bytes,
  -- sum volume: API calls over a client channel.
  iif(TYPE = 'SvrConn', MSG_ALL_COUNT, NULL) AS client_calls,
  -- sum volume: Batches completed.
  BATCHES AS batches,
  -- sum volume: Batches that ended at a limit, BATCHSZ or BATCHLIM.
  FULL_BATCHES AS full_batches,
  -- max level: Highest limit on the messages in a batch (BATCHSZ).
  iif(TYPE = 'SvrConn', NULL, nullif(BATCHSIZE, 0)) AS batch_size,

  -- sum volume: Time spent on network round trips at the end of batches.
  NET_TIME_TOTAL_US AS network_us,
  -- sum step: Batches whose round trip was timed.
  NET_TIMED_BATCHES AS timed_batches,
  -- max level: Slowest network round trip at the end of a batch.
  nullif(FRESH_NET_TIME_MAX, 0) AS max_network_us,
  -- sum volume: Time spent in channel exits.
  EXIT_TIME_TOTAL_US AS exit_us,
  -- sum step: Messages and calls whose exits were timed.
  EXIT_TIMED_MESSAGES AS exit_messages,
  -- max level: Longest time in channel exits.
  FRESH_EXIT_TIME_MAX AS max_exit_us,

  -- sum failure: Puts that the receiver had to retry, as on a full queue.
  -- judged-by channel-put-retries
  PUT_RETRY_COUNT AS put_retries,
  -- sum failure: Records in which the channel was retrying its connection.
  -- judged-by channel-retrying
  RETRYING_RECORDS AS retrying_records
FROM selected_qcst;

SELECT
  -- ratio volume: Bytes sent and received per second.
  network_bytes / covered_secs AS network_bytes_per_sec,
  -- ratio volume: Messages that the channel moved per second.
  messages / covered_secs AS messages_per_sec,
  -- ratio level: Mean number of messages in a batch.
  messages / batches AS messages_per_batch,
  -- ratio level: Share of the batches that ended at a limit.
  100 * full_batches / batches AS full_batch_pct,
  -- ratio cost: Mean network round trip at the end of a batch.
  -- judge of channel bound 1e6 least 20000 [ours]
  -- advice Each batch waits for this round trip, so a larger BATCHSZ only hides it. Have the
  --     network checked for loss and delay. The time includes the partner's commit, so check its
  --     log too.
  -- report channels channel
  network_us / timed_batches AS mean_network_us,
  -- ratio cost: Mean time of a message in channel exits; empty if none ran.
  -- judge likewise bound 50000 least 1000 [ours]
  -- advice An exit holds up every channel on its dispatcher. Find what it waits for, such as a
  --     security or directory call.
  exit_us / exit_messages AS mean_exit_us
FROM totals;
