-- Nearly every batch of a channel is full, so messages are waiting to go.
--
-- A batch of one message is always full, so BATCHSZ(1) is left out.
--
-- severity   warning
-- threshold  full_pct 90 Share of batches that were full; more trips it. [ours]
-- threshold  min_messages 1000 Fewest messages in a quarter of an hour. [ours]
-- by         15m
-- symptom-of slow
-- only-if    SELECT 1 FROM selected_qcst WHERE 100 * FULL_BATCHES > :full_pct * BATCHES
-- report     channels channel --by 15m
-- plot       full_batch_pct full_pct
-- advice     Raise BATCHSZ at both ends, and BATCHLIM at the sender if messages are large; restart
--            the channel to use them. Check the depth of the transmission queue.
SELECT period, qsg, qmgr, channel, channel AS object, began,
       first_seen AS stamp, last_seen AS last_stamp, full_batches AS size,
       printf('%.1f%% of %,d batches were full, at a BATCHSZ of %d', full_batch_pct, batches,
              batch_size) AS evidence
FROM channel_figures
WHERE batch_size IS NOT 1 AND messages >= :min_messages AND full_batch_pct > :full_pct;
