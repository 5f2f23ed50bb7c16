-- How near is the channel initiator to its channel limits?
--
-- Each share is against the limit of its own interval. With --per qsg the figures are those of the
-- worst or largest member, since each has its own limits.
--
-- subject Channels
-- rank    peak_active_pct
-- chart   peak_active_pct
SELECT period, qsg, qmgr, peak_active_channels, active_limit, peak_active_pct,
       peak_current_channels, current_limit, peak_current_pct, tcp_limit, peak_tcp_pct
FROM initiator_figures
ORDER BY peak_active_pct DESC, peak_current_pct DESC, qsg, qmgr, period;
