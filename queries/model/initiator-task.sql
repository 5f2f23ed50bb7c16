-- The channel initiator's dispatchers, adapters, TLS tasks and DNS task.
SELECT
  -- key Type of channel initiator task: adapter, dispatcher, ssl or dns.
  'dispatcher' AS task_type,
  -- key The task's position among those of its type, from 0.
  TASK_INDEX AS task_index,
  -- sum volume: Requests that channel initiator tasks served.
  REQUEST_COUNT AS requests,
  -- sum volume: Time that channel initiator tasks spent on requests.
  TASK_ELAPSED_TIME_US AS busy_us,
  -- sum step: Time that it waited for one.
  TASK_WAIT_TIME_US AS idle_us,
  -- sum volume: CPU time of channel initiator tasks.
  TASK_CPU_TIME_US AS cpu_us,
  -- sum volume: CPU time of the channel initiator tasks other than adapters.
  cpu_us AS network_cpu_us,
  -- max level: Largest share of any interval of 15 s or more that a channel initiator task was
  --     busy.
  -- limit 100
  -- resource CHINIT task, % busy, task_type
  -- judged-by chinit-task-busy adapters-busy
  PEAK_TASK_BUSY_PCT AS peak_busy_pct,
  -- max level: Most channels on a dispatcher.
  TASK_CHANNEL_COUNT AS peak_channels
FROM selected_qctdsp;

SELECT 'adapter' AS task_type, TASK_INDEX AS task_index, REQUEST_COUNT AS requests,
  TASK_ELAPSED_TIME_US AS busy_us, TASK_WAIT_TIME_US AS idle_us, TASK_CPU_TIME_US AS cpu_us,
  -- sum volume: CPU time of the adapters, which make the MQ calls of channels.
  cpu_us AS adapter_cpu_us,
  PEAK_TASK_BUSY_PCT AS peak_busy_pct
FROM selected_qctadp;

SELECT 'ssl' AS task_type, TASK_INDEX AS task_index, REQUEST_COUNT AS requests,
  TASK_ELAPSED_TIME_US AS busy_us, TASK_WAIT_TIME_US AS idle_us, TASK_CPU_TIME_US AS cpu_us,
  cpu_us AS network_cpu_us, PEAK_TASK_BUSY_PCT AS peak_busy_pct,
  -- max level: The slowest request of a TLS or DNS task; empty if the records only repeat an
  --     earlier one.
  FRESH_MAX_REQUEST_US AS max_request_us
FROM selected_qctssl;

SELECT 'dns' AS task_type, TASK_INDEX AS task_index, REQUEST_COUNT AS requests,
  TASK_ELAPSED_TIME_US AS busy_us, TASK_WAIT_TIME_US AS idle_us, TASK_CPU_TIME_US AS cpu_us,
  cpu_us AS network_cpu_us, PEAK_TASK_BUSY_PCT AS peak_busy_pct,
  FRESH_MAX_REQUEST_US AS max_request_us
FROM selected_qctdns;

SELECT
  -- share level: A channel initiator task's share of the requests to tasks of its type.
  -- within qsg qmgr task_type
  requests AS request_share_pct,
  -- ratio level: Share of a channel initiator task's time spent on requests.
  100 * busy_us / (busy_us + idle_us) AS busy_pct,
  -- ratio cost: CPU time per request to a channel initiator task.
  -- judge of task_type called %_tasks bound 20000 least 500 [ours]
  -- advice For adapters, look for gets that search a queue. For dispatchers, look at exits and
  --     compression. For TLS tasks, look for many handshakes, and check that the cryptographic
  --     hardware is in use.
  -- report chinit-tasks
  -- symptom-of last-resort readlist-scrolling scanning-gets unindexed-gets repeated-browsing
  --     cpu_per_sized_get_us cpu_per_sized_put_us
  cpu_us / requests AS cpu_per_request_us,
  -- ratio cost: Mean elapsed time of a request to a channel initiator task.
  -- judge likewise bound 500000 least 10000 [ours]
  -- advice An adapter waits for the log and for page sets, a dispatcher for exits, a TLS task for
  --     certificate checks, and the DNS task for the name server. If none is slow, look in RMF for
  --     a lack of processor.
  -- symptom-of last-resort readlist-scrolling scanning-gets unindexed-gets repeated-browsing
  --     slow-log-writes slow-dns
  --     chinit-task-busy adapters-busy cpu_per_request_us mean_exit_us mean_single_page_us
  --     mean_multiple_page_us
  busy_us / requests AS mean_request_us,
  -- ratio step: CPU seconds a second of the tasks that work on the network.
  1e-6 * network_cpu_us / covered_secs AS network_processors,
  -- ratio step: CPU seconds a second of the adapters.
  1e-6 * adapter_cpu_us / covered_secs AS adapter_processors
FROM totals;
