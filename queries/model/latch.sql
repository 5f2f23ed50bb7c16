-- Where tasks waited for each other inside the queue manager.
--
-- A time longer than the task's own accounting interval, or than a day, cannot be true. A longest
-- wait that is more than its record's total is an old one, which MQ has repeated.
SELECT
  -- key The class of latch, from 1 to 32.
  latch_class,
  -- max label: What the latch class protects, where that is known.
  CASE latch_class WHEN 11 THEN 'queue access' WHEN 12 THEN 'buffer pool'
       WHEN 15 THEN 'shared queue open or close' WHEN 16 THEN 'page set' WHEN 19 THEN 'buffer page'
       WHEN 21 THEN 'log buffers' WHEN 23 THEN 'BSDS' WHEN 24 THEN 'waiting getters'
       WHEN 25 THEN 'locks or accounting' WHEN 30 THEN 'task switch or security'
       WHEN 31 THEN 'scans' WHEN 32 THEN 'storage' END AS guards,
  -- sum volume: Latch waits whose recorded time is credible.
  iif(WAIT_US <= possible_us, WAITS, 0) AS waits,
  -- sum volume: Time spent waiting for latches.
  iif(WAIT_US <= possible_us, WAIT_US, 0) AS wait_us,
  -- max level: Longest credible single latch wait; empty in older releases.
  iif(MAX_WAIT_US * _share <= min(WAIT_US + _share, possible_us), MAX_WAIT_US, NULL) AS max_wait_us,
  -- sum volume: Latch waits whose recorded time is impossible.
  iif(WAIT_US <= possible_us, 0, WAITS) AS suspect_waits
FROM selected_task_latches;

SELECT
  -- ratio cost: Mean time of a latch wait.
  -- judged-by latch-waits
  wait_us / waits AS mean_wait_us
FROM totals;
