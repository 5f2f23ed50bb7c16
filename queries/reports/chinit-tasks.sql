-- Does the channel initiator have enough tasks, and are they evenly used?
--
-- A request takes the first free adapter, so adapter 0 is the busiest and the last should be all
-- but idle. A channel stays with one dispatcher and one TLS task, so a single busy one delays its
-- channels however idle the others are.
--
-- MQ 9.4 repeats the slowest DNS request in every later interval (APAR PH69352). So a slowest
-- request counts only in the interval of its own timestamp, or in the next if it ran on into that.
--
-- subject Channels
-- rank    busy_pct
-- show    requests request_share_pct busy_pct peak_busy_pct cpu_per_request_us
-- chart   busy_pct
SELECT period, qsg, qmgr, task_type, task_index, requests, request_share_pct, busy_pct,
       peak_busy_pct, cpu_us, cpu_per_request_us, mean_request_us, peak_channels, max_request_us
FROM initiator_task_figures
ORDER BY peak_busy_pct IS NULL, busy_pct DESC, requests DESC, qsg, qmgr, task_type, task_index,
         period;
