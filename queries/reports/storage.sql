-- Is the queue manager or its channel initiator short of storage, or growing?
--
-- The region below the 2 GB bar fills from both ends, with user storage and with system storage, so
-- both count as used. Growth runs from the last record before the period, if that is selected, to
-- the last one in it. With --per qsg, peaks are the worst member's and growth is added up. Columns
-- are empty where their trace class is off.
--
-- subject Queue manager
-- rank    peak_31_pct
-- show    short_on_storage peak_31_pct growth_31_mb peak_64_pct chinit_peak_31_mb
--         chinit_growth_31_mb
-- chart   peak_31_pct chinit_peak_31_mb
-- column  growth_31_mb         Change in the queue manager's 31-bit storage.
-- column  chinit_growth_31_mb  Change in the channel initiator's 31-bit storage.
-- column  chinit_growth_64_mb  Change in the channel initiator's 64-bit storage.
WITH
  rises(period, own_period, qsg, qmgr, grew_31, chinit_grew_31, chinit_grew_64) AS (
    SELECT period, own_period, qsg, qmgr,
           last_31_bytes - coalesce(lag(last_31_bytes) OVER in_order,
                                    iif(readings > 1, first_31_bytes, NULL)), NULL, NULL
    FROM storage_figures
    WHERE readings > 0 OR short_on_storage IS NOT NULL
    WINDOW in_order AS (PARTITION BY qsg, member, readings IS NULL ORDER BY period)
    UNION ALL
    SELECT period, own_period, qsg, qmgr, NULL,
           last_31_mb - coalesce(lag(last_31_mb) OVER in_order,
                                 iif(readings > 1, first_31_mb, NULL)),
           last_64_mb - coalesce(lag(last_64_mb) OVER in_order,
                                 iif(readings > 1, first_64_mb, NULL))
    FROM initiator_figures
    WINDOW in_order AS (PARTITION BY qsg, member ORDER BY period)),
  growth AS (
    SELECT period, qsg, qmgr, min(own_period) AS start,
           round(sum(grew_31) / 1048576.0, 2) AS growth_31_mb,
           sum(chinit_grew_31) AS chinit_growth_31_mb, sum(chinit_grew_64) AS chinit_growth_64_mb
    FROM rises
    GROUP BY period, qsg, qmgr)
SELECT start AS period, qsg, qmgr, short_on_storage, contractions, critical_shortages,
       storage_abends, region_31_mb, peak_31_mb, peak_31_pct, peak_user_31_pct, growth_31_mb,
       peak_64_mb, chinit_peak_31_mb, chinit_growth_31_mb, chinit_peak_64_mb, chinit_growth_64_mb,
       chinit_peak_64_pct, limit_64_mb, peak_limited_64_mb, peak_64_pct, refused_storage_requests
FROM growth
LEFT JOIN storage_figures USING (period, qsg, qmgr)
LEFT JOIN initiator_figures USING (period, qsg, qmgr)
ORDER BY short_on_storage DESC, peak_31_pct DESC, qsg, qmgr, period;
