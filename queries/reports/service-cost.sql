-- Whose bill is it?
--
-- 'smfq load --service-map FILE' says which work belongs to which business service. The CPU time is
-- that of application-cost, added up over the selected queue managers. A commit has no queue, so a
-- row of the map that names a queue takes only the calls on that queue.
--
-- The channel initiator's CPU time needs class 4 statistics. Each day's, less the MQ calls that
-- accounting has already, is shared out by the message data that each service's channels moved on
-- that queue manager. A filter on the work, such as --service, hides the other shares, so it leaves
-- that column empty.
--
-- subject Applications
-- reads   day or finer
-- mixes   keeping commits
-- rank    cpu_us
-- show    cpu_us cpu_share_pct messages message_bytes
-- chart   cpu_us
-- empty   no task record shows any work; they need accounting class 3
-- count   chinit_cpu_us  The service's share of the channel initiator's CPU time, on top of cpu_us.
-- merge   none chinit_cpu_us
WITH
  initiators AS MATERIALIZED (
    SELECT period, qsg, member, network_cpu_us, adapter_cpu_us
    FROM initiator_task_figures CROSS JOIN multitude),
  traffic AS (
    SELECT report_period, period, qsg, member, service, message_bytes, channel_cpu_us
    FROM work_figures CROSS JOIN multitude
    WHERE appl_type = 'CHIN' AND EXISTS (SELECT 1 FROM initiators)),
  shares AS (
    SELECT report_period, service, total(share_us) AS share_us
    FROM (SELECT report_period, service,
                 (coalesce(network_cpu_us, 0)
                  + max(0, coalesce(adapter_cpu_us, 0) - total(channel_cpu_us) OVER whole))
                   * (message_bytes / total(message_bytes) OVER whole) AS share_us
          FROM traffic JOIN initiators USING (period, qsg, member)
          WINDOW whole AS (PARTITION BY period, qsg, member))
    GROUP BY report_period, service)
SELECT report_period AS period, service, cpu_us, cpu_share_pct, messages, message_bytes,
       cpu_per_message_us, valid_puts, valid_gets, put_bytes, get_bytes, applications,
       iif(report_period IN (SELECT report_period FROM shares),
           round(coalesce(share_us, 0), 2), NULL) AS chinit_cpu_us, complete_pct
FROM work_figures LEFT JOIN shares USING (report_period, service)
WHERE cpu_us > 0 OR messages > 0
ORDER BY cpu_us DESC, service, period;
