-- When is the queue manager busiest?
--
-- Gets include browses and those that found no message. Older releases do not record persistence or
-- bytes, so those columns are empty. Use --top to list the peaks.
--
-- subject Queue manager
-- by      hour
-- rank    calls_per_sec
-- show    calls calls_per_sec puts_per_sec gets_per_sec persistent_pct
-- chart   puts_per_sec gets_per_sec
-- draw    summary
SELECT period, qsg, qmgr, calls, calls_per_sec, puts_per_sec, gets_per_sec, qsg_share_pct, opens,
       closes, gets, puts, put1s, inquiries, sets, callbacks, persistent_puts, nonpersistent_puts,
       persistent_pct, persistent_bytes, nonpersistent_bytes, covered_secs, controls, lost_spans
FROM api_figures
ORDER BY is_fleeting, calls_per_sec DESC, calls DESC, qsg, qmgr, period;
