-- A channel could not put its messages at the first try.
--
-- severity   warning
-- threshold  retries 0 Retried puts in a quarter of an hour; more trips it. [ours]
-- by         15m
-- report     channels channel --by 15m --wide
-- plot       put_retries
-- advice     Find the target queue that is full or inhibited. While the channel retries, every
--            message behind it waits.
SELECT qsg, qmgr, channel, channel AS object, min(stamp) AS stamp, max(stamp) AS last_stamp,
       min(covers_from) AS began,
       sum(PUT_RETRY_COUNT) AS size, sum(PUT_RETRY_COUNT) AS failed_calls,
       printf('%s retried, among %s', counted(sum(PUT_RETRY_COUNT), 'put'),
              counted(sum(MSG_ALL_COUNT), 'message')) AS evidence
FROM selected_qcst
WHERE PUT_RETRY_COUNT > 0
GROUP BY period, qsg, qmgr, channel
HAVING sum(PUT_RETRY_COUNT) > :retries;
