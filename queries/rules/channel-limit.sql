-- Channels are approaching their limit.
--
-- ACTCHL limits the active channels. MAXCHL limits the current ones, and TCPCHL those of them that
-- use TCP/IP. Where more are current than TCPCHL allows, some use LU 6.2, and it is left out.
--
-- severity   warning, critical
-- threshold  used_pct 50 Most channels, as a share of the nearest of ACTCHL, MAXCHL and TCPCHL;
--            more trips it. [MP1B, as quoted in the WSC Wildfire workshop]
-- threshold  critical_pct 90 This or more is critical. [ours]
-- report     channel-headroom --by interval
-- plot       peak_active_pct|peak_current_pct used_pct
-- advice     Look in the channels report for clients that leave connections open, and cap them with
--            MAXINST. If the need is real, raise ACTCHL, MAXCHL and TCPCHL together, since the
--            lowest holds; a rise may need a restart of the channel initiator.
SELECT qsg, qmgr, 'channel initiator' AS object, began, first_seen AS stamp, max(used_pct) AS size,
       iif(used_pct >= :critical_pct, 'critical', 'warning') AS severity,
       printf('%,d channels were %s, %.1f%% of the limit of %,d (%s)', channels,
              iif(name = 'ACTCHL', 'active', 'current'), used_pct, most, name) AS evidence
FROM (SELECT period, qsg, qmgr, began, first_seen, column1 AS name,
             iif(column1 = 'ACTCHL', peak_active_channels, peak_current_channels) AS channels,
             CASE column1 WHEN 'ACTCHL' THEN active_limit WHEN 'MAXCHL' THEN current_limit
                          ELSE tcp_limit END AS most,
             CASE column1 WHEN 'ACTCHL' THEN peak_active_pct WHEN 'MAXCHL' THEN peak_current_pct
                          ELSE iif(peak_tcp_pct <= 100, peak_tcp_pct, NULL) END AS used_pct
      FROM initiator_figures, (VALUES ('ACTCHL'), ('MAXCHL'), ('TCPCHL')))
WHERE used_pct > :used_pct OR used_pct >= :critical_pct
GROUP BY period, qsg, qmgr;
