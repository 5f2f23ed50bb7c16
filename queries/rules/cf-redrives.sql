-- Many calls to a CF structure have to be made again.
--
-- severity   warning
-- threshold  redrive_pct 20 Redrives as a share of single-entry or of multiple-entry calls; more
--            trips it. [WSC blog]
-- threshold  min_calls 1000 Fewest calls of that kind in an interval. [ours]
-- threshold  min_elapsed_ms 1000 Time of those calls that passes that floor too. [ours]
-- symptom-of readlist-scrolling unindexed-gets
-- absent     No CF statistics, which only members of a queue sharing group write
-- report     cf-structures structure --by interval --wide
-- plot       single_entry_redrive_pct|multiple_entry_redrive_pct redrive_pct
-- advice     Look in the cf-gets report for a queue of this structure that is being scrolled. Large
--            messages cause redrives too, when the buffer of the first call is too small. If it is
--            neither, check the structure in RMF's CF activity report.
SELECT qsg, qmgr, structure, structure AS object, stamp, secs, covers_from AS began,
       100.0 * redrives / calls AS size,
       printf('%.1f%% of %,d %s-entry calls from %s were redriven', 100.0 * redrives / calls, calls,
              kind, qmgr) AS evidence,
       'QEST' AS counted_in
FROM (SELECT qsg, qmgr, structure, stamp, secs, covers_from, column1 AS kind,
             iif(column1 = 'single', IXLLSTE_CALLS, IXLLSTM_CALLS) AS calls,
             iif(column1 = 'single', IXLLSTE_REDRIVES, IXLLSTM_REDRIVES) AS redrives,
             iif(column1 = 'single', IXLLSTE_CALLS_TIME_US, IXLLSTM_CALLS_TIME_US) AS elapsed_us
      FROM selected_qest, (VALUES ('single'), ('multiple')))
WHERE (calls >= :min_calls OR elapsed_us >= 1000 * :min_elapsed_ms)
  AND 100.0 * redrives / calls > :redrive_pct;
