-- The queue manager's own storage.
--
-- The region below the 2 GB bar fills from both ends, with user storage and with system storage, so
-- both count as used.
SELECT
  -- max level: Size of the queue manager's region below the bar.
  REGION_31_SIZE / 1048576.0 AS region_31_mb,
  -- max level: Most 31-bit storage that the queue manager used.
  -- limit region_31_mb
  -- resource storage, MB
  PEAK_31_BYTES / 1048576.0 AS peak_31_mb
FROM selected_qsrs;
