-- Whose bill is it?
--
-- 'smfq load --service-map FILE' says which work belongs to which business service. The CPU time is
-- that of application-cost, added up over the selected queue managers. A commit has no queue, so a
-- row of the map that names a queue takes only the calls on that queue.
--
-- subject Applications
-- rank    cpu_us
-- show    cpu_us cpu_share_pct messages message_bytes
-- chart   cpu_us
SELECT period, service, cpu_us, cpu_share_pct, messages, message_bytes, cpu_per_message_us,
       valid_puts, valid_gets, put_bytes, get_bytes, applications
FROM work_figures
WHERE cpu_us > 0 OR messages > 0
ORDER BY cpu_us DESC, service, period;
