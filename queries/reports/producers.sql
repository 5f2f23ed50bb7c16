-- Who puts the messages on each queue?
--
-- A shared queue's shares are over all the selected members of its group. A put to a remote queue
-- shows under its transmission queue.
--
-- subject Applications
-- rank    valid_puts
-- show    valid_puts put_share_pct put_bytes persistent_pct
-- chart   valid_puts
-- who     queue
-- empty   no task made an MQPUT or MQPUT1
-- suggest for who takes those messages: smfq report flows --queue NAME
SELECT period, qsg, qmgr, queue, application, any_appl_type AS appl_type, valid_puts, put_share_pct,
       puts, put1s, put_bytes, mean_put_bytes, max_put_bytes, persistent_puts, persistent_pct,
       put_cpu_us
FROM work_figures
WHERE puts > 0 OR valid_puts > 0
ORDER BY valid_puts DESC, puts DESC, qsg, qmgr, queue, application, period;
