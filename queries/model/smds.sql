-- Shared message data sets. Each member has its own data set and buffers for a structure.
SELECT
  qmgr AS owner,
  member AS owning_member,
  -- max level: The data set's greatest capacity, in blocks of DSBLOCK bytes.
  BLOCKS_MSG_DATA AS size_blocks,
  -- max level: Most blocks in use in any interval.
  -- limit size_blocks
  -- resource SMDS, blocks, structure
  MAX_USED_BLOCKS AS peak_used_blocks,
  -- max level: Most buffers that the data set had (DSBUFS).
  BUFFER_TOTAL AS buffers,
  -- max level: Most requests that waited for a buffer at once: the least number of buffers to add.
  POOL_MAX_WAITERS AS peak_waiters,
  -- max step: Most buffers in use in any interval.
  BUFFER_MAX_USED AS peak_used_buffers
FROM selected_qesd;

SELECT
  -- formula level: Most buffers in use, and most requests that waited for one.
  -- limit buffers
  -- resource SMDS buffers, buffers, structure
  iif(peak_waiters > 0, buffers + peak_waiters, peak_used_buffers) AS wanted_buffers
FROM totals;
