-- What runs out, and when?
--
-- Every level that has a limit is forecast. A line is fitted to each day's peak over the last 13
-- weeks, with a level for each day of the week and room for one sudden step. Month ends that stand
-- out have a line of their own, and so has a fast leak in the last 5 to 20 days.
--
-- There is a date only if the outlook is "growing". That takes a slope which a level that wanders
-- at random would seldom show. The range allows for such wandering, but not for a change in the
-- work. 'smfq load --limits' gives the limits that SMF does not record.
--
-- subject Capacity
-- reads   day
-- mixes
-- rank    level_pct
-- show    level_pct outlook reaches_limit_on earliest latest
-- draw    forecast level_pct as_of reaches_limit_on earliest latest
-- empty   no record gives a level
-- key     period
-- key     qsg
-- key     qmgr              Queue manager; empty for what a group shares, and with --per qsg, where
--                           the object names it.
-- key     resource          What may run out, such as page set, buffer pool, structure entries,
--                           storage or active channels.
-- key     object            Its number or name.
-- column  level_pct         The level as a share of the capacity.
-- column  outlook           "growing", "full", or why there is no date: "short history", "recent
--                           step", "no trend", "falling", "poor fit", "capacity unknown", "over 10
--                           years" or "stopped reporting".
-- column  reaches_limit_on  The first day on which the line reaches the capacity.
-- column  earliest          The early end of the range of that date.
-- column  latest            The late end of the range of that date; empty if over 10 years.
-- column  level             The highest peak of the last seven days, or of the last month end.
-- column  capacity          The limit on the last day.
-- column  unit              Unit of the level, the capacity and the slope.
-- column  slope             Change in the daily peak, per day.
-- column  fit               Share of the variation that the slope explains, from 0 to 1, once
--                           weekdays and any step are allowed for.
-- column  stepped_on        The first day after a sudden step in the level.
-- column  history_days      Length of the history that the line was fitted to.
-- column  as_of             The last day of that history.
-- column  days_left         Days from that day until the line reaches the capacity.
SELECT period, qsg, qmgr, resource, object, round(level_pct, 2) AS level_pct, outlook,
       reaches_limit_on, earliest, latest, round(level, 2) AS level, round(capacity, 2) AS capacity,
       unit, round(slope, 4) + 0 AS slope, round(fit, 3) AS fit, stepped_on, history_days, as_of,
       days_left
FROM level_forecasts
WHERE has_limit
ORDER BY outlook = 'stopped reporting', outlook <> 'full', reaches_limit_on NULLS LAST,
         level_pct DESC, period, qsg, qmgr, resource, object;
