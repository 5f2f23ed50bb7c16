-- Name look-ups are slow, and channels that are starting wait behind them.
--
-- MQ 9.4 repeats the longest look-up in every later interval (APAR PH69352). So it counts only in
-- the interval of its own timestamp, or in the next if it ran on into that.
--
-- severity   warning
-- adds       up
-- threshold  longest_secs 3 The longest look-up; more trips it. [WSC Wildfire workshop]
-- absent     The channel initiator's statistics have no DNS task
-- report     chinit-tasks --by interval --wide
-- plot       max_request_us
-- advice     Fix name resolution for the address that CSQX788I names. If no CHLAUTH rule uses host
--            names, set REVDNS(DISABLED).
SELECT qsg, qmgr, 'DNS task' AS object, stamp, secs, covers_from AS began,
       FRESH_MAX_REQUEST_US / 1e6 AS size, FRESH_MAX_REQUEST_US AS extra_wait_us,
       'The longest look-up took ' || time_span(FRESH_MAX_REQUEST_US) AS evidence
FROM selected_qctdns
WHERE FRESH_MAX_REQUEST_US > 1e6 * :longest_secs;
