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
SELECT qsg, qmgr, 'channel initiator' AS object, stamp, secs, covers_from AS began,
       iif(used_pct >= :critical_pct, 'critical', 'warning') AS severity,
       max(used_pct) AS size,
       printf('%,d channels were %s, %.1f%% of the limit of %,d (%s)', channels,
              iif(name = 'ACTCHL', 'active', 'current'), used_pct, most, name) AS evidence
FROM (SELECT *, 100.0 * channels / most AS used_pct
      FROM (SELECT RECORD_ID, qsg, qmgr, stamp, secs, covers_from, column1 AS name,
                   iif(column1 = 'ACTCHL', ACTIVE_CHL_HIGH_WATER, CURRENT_CHL_HIGH_WATER)
                     AS channels,
                   CASE column1 WHEN 'ACTCHL' THEN ACTIVE_CHL_MAX WHEN 'MAXCHL' THEN CURRENT_CHL_MAX
                                ELSE iif(CURRENT_CHL_HIGH_WATER <= MAX_TCP_CHL, MAX_TCP_CHL, NULL)
                   END AS most
            FROM selected_qcct, (VALUES ('ACTCHL'), ('MAXCHL'), ('TCPCHL'))))
WHERE used_pct > :used_pct OR used_pct >= :critical_pct
GROUP BY RECORD_ID;
