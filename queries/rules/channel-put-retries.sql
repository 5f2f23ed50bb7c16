-- A channel could not put its messages at the first try.
--
-- severity   warning
-- threshold  retries 0 Retried puts in a quarter of an hour; more trips it. [ours]
-- by         15m
-- only-if    SELECT 1 FROM selected_qcst WHERE PUT_RETRY_COUNT > 0
-- report     channels channel --by 15m --wide
-- plot       put_retries
-- advice     Find the target queue that is full or inhibited. While the channel retries, every
--            message behind it waits.
SELECT period, qsg, qmgr, channel, channel AS object, began,
       first_seen AS stamp, last_seen AS last_stamp, put_retries AS size,
       put_retries AS failed_calls,
       printf('%s retried, among %s', counted(put_retries, 'put'),
              counted(coalesce(messages, client_calls), 'message')) AS evidence
FROM channel_figures
WHERE put_retries > :retries;
