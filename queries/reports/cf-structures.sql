-- Which CF structure is under stress?
--
-- Redrives of over a fifth of many calls suggest that a queue is being scanned: run cf-gets with
-- --structure. With --per qsg the members' calls are added, but not the entries and elements in
-- use, which each member reports for the whole structure.
--
-- subject Coupling facility
-- rank    redrives
-- show    cf_calls_per_sec redrives redrive_pct mean_cf_call_us times_full peak_entries
-- chart   cf_calls_per_sec redrive_pct
-- draw    summary
-- empty   no queue manager is connected to a CF structure
SELECT period, qsg, qmgr, structure, cf_calls, cf_calls_per_sec, redrives, redrive_pct,
       mean_cf_call_us, single_entry_calls, single_entry_redrives, single_entry_redrive_pct,
       mean_single_entry_us, multiple_entry_calls, multiple_entry_redrives,
       multiple_entry_redrive_pct, mean_multiple_entry_us, times_full, peak_entries, peak_elements,
       covered_secs
FROM structure_figures
-- A queue manager outside any group lists an idle CSQ_ADMIN all the same.
WHERE qsg <> '' OR cf_calls + times_full + peak_entries > 0
ORDER BY redrives DESC, cf_calls DESC, qsg, qmgr, structure, period;
