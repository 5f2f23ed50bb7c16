-- What each connection cost, by class 1 accounting.
--
-- It measures the same calls as class 3, so never add the two. A record is written when its task
-- ends, so all of a long task's work falls in that period.
SELECT
  AUTHORISATION_ID AS user,
  APPLICATION_TYPE AS appl_type,
  -- sum volume: CPU time inside MQ calls.
  CPU_TIME_US AS cpu_us,
  -- sum volume: SMF records.
  ROW_COUNT AS records,
  -- sum volume: Puts of under 100 bytes.
  PUTS_LEN_0TO99 AS tiny_puts,
  -- sum volume: Puts of 100 to 999 bytes.
  PUTS_LEN_100TO999 AS small_puts,
  -- sum volume: Puts of 1,000 to 9,999 bytes.
  PUTS_LEN_1000TO9999 AS medium_puts,
  -- sum volume: Puts of 10,000 bytes or more.
  PUTS_LEN_10000 AS large_puts,
  -- sum volume: Gets of under 100 bytes.
  GETS_LEN_0TO99 AS tiny_gets,
  -- sum volume: Gets of 100 to 999 bytes.
  GETS_LEN_100TO999 AS small_gets,
  -- sum volume: Gets of 1,000 to 9,999 bytes.
  GETS_LEN_1000TO9999 AS medium_gets,
  -- sum volume: Gets of 10,000 bytes or more.
  GETS_LEN_10000 AS large_gets,
  -- sum volume: MQPUT and MQPUT1 calls, as class 1 accounting counts them.
  tiny_puts + small_puts + medium_puts + large_puts AS puts,
  -- sum volume: MQGET calls, as class 1 accounting counts them.
  tiny_gets + small_gets + medium_gets + large_gets AS gets
FROM selected_qmac;

SELECT
  -- share level: The row's share of the selected CPU time on its queue manager.
  -- within qsg qmgr
  cpu_us AS cpu_share_pct,
  -- ratio cost: CPU time for each put or get.
  -- unjudged A record holds a whole task, whose CPU includes calls that it does not count.
  cpu_us / (puts + gets) AS cpu_per_call_us
FROM totals;
