-- CF structures. Each member counts its own calls, but reports the whole structure's use.
SELECT
  -- sum volume: CF requests, single-entry and multiple-entry.
  IXLLSTE_CALLS + IXLLSTM_CALLS AS cf_calls,
  -- sum failure: Requests that failed because the structure was full.
  STRUCTURE_FULL AS times_full,
  -- max level: Most list entries in use in the structure.
  -- limit full_entries
  -- resource structure entries, entries, structure
  MAX_IN_USE_ENTRIES AS peak_entries,
  -- max level: Most 256-byte elements in use in the structure.
  -- limit full_elements
  -- resource structure elements, elements, structure
  MAX_IN_USE_ELEMENTS AS peak_elements
FROM selected_qest;

-- SMF does not record a structure's size, so it is known only if the structure has been full.
SELECT
  -- formula step: The entries of a structure that was full.
  iif(times_full > 0, peak_entries, NULL) AS full_entries,
  -- formula step: The elements of a structure that was full.
  iif(times_full > 0, peak_elements, NULL) AS full_elements
FROM totals;
