-- Nearly every batch of a channel is full, so messages are waiting to go.
--
-- A batch of one message is always full, so BATCHSZ(1) is left out.
--
-- severity   warning
-- threshold  full_pct 90 Share of batches that were full; more trips it. [ours]
-- threshold  min_messages 1000 Fewest messages in a quarter of an hour. [ours]
-- by         15m
-- symptom-of slow
-- report     channels channel --by 15m
-- plot       full_batch_pct full_pct
-- advice     Raise BATCHSZ at both ends, and BATCHLIM at the sender if messages are large; restart
--            the channel to use them. Check the depth of the transmission queue.
SELECT qsg, qmgr, channel, channel AS object, min(stamp) AS stamp, max(stamp) AS last_stamp,
       min(covers_from) AS began,
       sum(FULL_BATCHES) AS size,
       printf('%.1f%% of %,d batches were full, at a BATCHSZ of %d',
              100.0 * sum(FULL_BATCHES) / sum(BATCHES), sum(BATCHES), max(BATCHSIZE)) AS evidence
FROM selected_qcst
WHERE BATCHES > 0 AND BATCHSIZE <> 1
GROUP BY period, qsg, qmgr, channel
HAVING sum(MSG_ALL_COUNT) >= :min_messages AND 100.0 * sum(FULL_BATCHES) > :full_pct * sum(BATCHES);
