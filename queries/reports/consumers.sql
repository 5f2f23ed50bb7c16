-- Who takes the messages from each queue?
--
-- A second application with a share of a queue that should have one reader is taking the other's
-- messages. A shared queue's shares are over all the selected members of its group.
--
-- subject Applications
-- rank    valid_gets
-- show    valid_gets get_share_pct valid_pct last_seen
-- chart   valid_gets
-- who     queue
-- empty   no task made an MQGET
-- suggest for where an application's time goes: smfq report elapsed-time --application NAME
SELECT period, qsg, qmgr, queue, application, any_appl_type AS appl_type, valid_gets, get_share_pct,
       gets, valid_pct, browses, get_bytes, get_cpu_us, first_seen, last_seen
FROM work_figures
WHERE is_getter = 1
ORDER BY valid_gets DESC, gets DESC, qsg, qmgr, queue, application, period;
