-- Page sets. One with no pages is not in use, and is left out.
SELECT
  -- max level: The page set's greatest size.
  TOTAL_PAGES / 256.0 AS size_mb,
  -- max level: Most of the page set in use at the end of any interval.
  -- decimals 4
  -- limit size_mb
  -- resource page set, MB, pageset
  (TOTAL_PAGES - UNUSED_PAGES) / 256.0 AS peak_used_mb
FROM selected_qis1 WHERE TOTAL_PAGES > 0;
