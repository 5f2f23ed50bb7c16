-- The messages and CPU of each period, with each CPU second counted once.
--
-- Accounting holds the CPU time inside MQ calls. The channel initiator's tasks add to that, except
-- that its adapters make the calls of channels, which accounting has too. CPU is in processors: CPU
-- seconds a second. Each figure is over the time of its own trace, and NULL where that is off.
SELECT report_period, period, max(period_step) AS period_step, max(selected_from) AS selected_from,
       qsg, qmgr, max(accounting_secs) AS accounting_secs, max(moved) AS moved,
       max(in_calls) AS call_processors, max(initiator_secs) AS initiator_secs,
       iif(max(coalesce(network, adapters)) IS NULL, NULL,
           total(network) + max(0, total(adapters) - total(of_channels))) AS initiator_processors
FROM (SELECT report_period, period, period_step, selected_from, qsg, qmgr,
             covered_secs AS accounting_secs, messages AS moved,
             1e-6 * cpu_us / covered_secs AS in_calls,
             1e-6 * channel_cpu_us / covered_secs AS of_channels,
             NULL AS initiator_secs, NULL AS network, NULL AS adapters
      FROM work_figures
      UNION ALL
      SELECT report_period, period, period_step, selected_from, qsg, qmgr, NULL, NULL, NULL, NULL,
             covered_secs, network_processors, adapter_processors
      FROM initiator_task_figures)
GROUP BY report_period, period, qsg, qmgr;
