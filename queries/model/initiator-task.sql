-- The channel initiator's dispatchers, adapters, TLS tasks and DNS task.
SELECT
  -- key Type of channel initiator task: adapter, dispatcher, ssl or dns.
  'dispatcher' AS task_type,
  -- key The task's position among those of its type, from 0.
  TASK_INDEX AS task_index,
  -- sum volume: CPU time of the task.
  TASK_CPU_TIME_US AS cpu_us,
  -- sum volume: CPU time of the tasks that work on the network: all but the adapters.
  cpu_us AS network_cpu_us,
  -- max level: Largest share of any interval that the task spent on requests.
  -- limit 100
  -- resource CHINIT task, % busy, task_type
  PEAK_TASK_BUSY_PCT AS peak_busy_pct
FROM selected_qctdsp;

SELECT 'adapter' AS task_type, TASK_INDEX AS task_index, TASK_CPU_TIME_US AS cpu_us,
  -- sum volume: CPU time of the adapters, which make the MQ calls of channels.
  cpu_us AS adapter_cpu_us,
  PEAK_TASK_BUSY_PCT AS peak_busy_pct
FROM selected_qctadp;

SELECT 'ssl' AS task_type, TASK_INDEX AS task_index, TASK_CPU_TIME_US AS cpu_us,
  cpu_us AS network_cpu_us, PEAK_TASK_BUSY_PCT AS peak_busy_pct
FROM selected_qctssl;

SELECT 'dns' AS task_type, TASK_INDEX AS task_index, TASK_CPU_TIME_US AS cpu_us,
  cpu_us AS network_cpu_us, PEAK_TASK_BUSY_PCT AS peak_busy_pct
FROM selected_qctdns;

SELECT
  -- ratio step: CPU seconds a second of the tasks that work on the network.
  1e-6 * network_cpu_us / covered_secs AS network_processors,
  -- ratio step: CPU seconds a second of the adapters.
  1e-6 * adapter_cpu_us / covered_secs AS adapter_processors
FROM totals;
