-- CF structures. Each member counts its own calls, but reports the whole structure's use.
SELECT
  -- sum volume: CF requests for one list entry (IXLLSTE).
  IXLLSTE_CALLS AS single_entry_calls,
  -- sum volume: CF requests for several list entries (IXLLSTM).
  IXLLSTM_CALLS AS multiple_entry_calls,
  -- sum volume: CF requests, single-entry and multiple-entry.
  single_entry_calls + multiple_entry_calls AS cf_calls,
  -- sum volume: Redrives of single-entry requests.
  IXLLSTE_REDRIVES AS single_entry_redrives,
  -- sum volume: Redrives of multiple-entry requests.
  IXLLSTM_REDRIVES AS multiple_entry_redrives,
  -- sum volume: CF requests that had to be issued again.
  single_entry_redrives + multiple_entry_redrives AS redrives,
  -- sum step: Time of the single-entry requests.
  IXLLSTE_CALLS_TIME_US AS single_entry_us,
  -- sum step: Time of the multiple-entry requests.
  IXLLSTM_CALLS_TIME_US AS multiple_entry_us,
  -- sum volume: Time of the CF requests.
  single_entry_us + multiple_entry_us AS cf_call_us,
  -- sum failure: Requests that failed because the structure was full.
  -- judged-by structure-full
  STRUCTURE_FULL AS times_full,
  -- max level: Most list entries in use in the structure.
  -- limit full_entries
  -- resource structure entries, entries, structure
  -- judge of structure bound 80 critical 95 [ours]
  -- advice Drain its deep queue, or enlarge the structure (SETXCF START,ALTER) up to the size in
  --     the CFRM policy.
  -- report cf-structures structure
  -- symptom-of running-out structure-full
  MAX_IN_USE_ENTRIES AS peak_entries,
  -- max level: Most 256-byte elements in use in the structure.
  -- limit full_elements
  -- resource structure elements, elements, structure
  -- judge likewise bound 80 critical 95 [ours]
  MAX_IN_USE_ELEMENTS AS peak_elements
FROM selected_qest;

SELECT
  -- ratio volume: CF requests per second.
  cf_calls / covered_secs AS cf_calls_per_sec,
  -- ratio level: Redrives as a share of CF requests.
  100 * redrives / cf_calls AS redrive_pct,
  -- ratio level: Share of single-entry requests that were redriven.
  100 * single_entry_redrives / single_entry_calls AS single_entry_redrive_pct,
  -- ratio level: Share of multiple-entry requests that were redriven.
  100 * multiple_entry_redrives / multiple_entry_calls AS multiple_entry_redrive_pct,
  -- ratio cost: Mean time of a CF request.
  -- unjudged Each kind of request is judged apart.
  cf_call_us / cf_calls AS mean_cf_call_us,
  -- ratio cost: Mean time of a single-entry CF request.
  -- judge of structure bound 1000 least 100 [ours]
  -- advice See the structure in RMF's CF activity report. Look for a busy or shared CF processor,
  --     busy links, duplexing, or a move to a distant CF.
  -- report cf-structures structure
  -- symptom-of readlist-scrolling structure-full
  single_entry_us / single_entry_calls AS mean_single_entry_us,
  -- ratio cost: Mean time of a multiple-entry CF request.
  -- judge likewise bound 3000 least 300 [ours]
  multiple_entry_us / multiple_entry_calls AS mean_multiple_entry_us,

  -- SMF does not record a structure's size, so it is known only if the structure has been full.
  -- formula step: The entries of a structure that was full.
  iif(times_full > 0, peak_entries, NULL) AS full_entries,
  -- formula step: The elements of a structure that was full.
  iif(times_full > 0, peak_elements, NULL) AS full_elements
FROM totals;
