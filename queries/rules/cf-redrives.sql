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
SELECT period, qsg, qmgr, structure, structure AS object, began,
       first_seen AS stamp, last_seen AS last_stamp, redriven_pct AS size, 'QEST' AS counted_in,
       printf('%.1f%% of %,d %s-entry calls from %s were redriven', redriven_pct, calls, kind, qmgr)
         AS evidence
FROM (SELECT period, qsg, qmgr, structure, began, first_seen, last_seen, column1 AS kind,
             iif(column2, single_entry_calls, multiple_entry_calls) AS calls,
             iif(column2, single_entry_redrive_pct, multiple_entry_redrive_pct) AS redriven_pct,
             iif(column2, single_entry_us, multiple_entry_us) AS elapsed_us
      FROM structure_figures, (VALUES ('single', 1), ('multiple', 0)))
WHERE (calls >= :min_calls OR elapsed_us >= 1000 * :min_elapsed_ms) AND redriven_pct > :redrive_pct;
