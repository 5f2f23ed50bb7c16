-- Shared message data sets. Each member has its own data set and buffers for a structure.
SELECT
  qmgr AS owner,
  member AS owning_member,
  -- max level: A shared message data set's greatest capacity, in blocks of DSBLOCK bytes.
  BLOCKS_MSG_DATA AS size_blocks,
  -- max level: Most blocks of a shared message data set in use in any interval.
  -- limit size_blocks
  -- resource SMDS, blocks, structure
  -- judged-by smds-shortage
  MAX_USED_BLOCKS AS peak_used_blocks,
  -- max level: Largest share of a shared message data set in use in any interval.
  100.0 * peak_used_blocks / size_blocks AS peak_used_pct,
  -- sum failure: Requests for space that failed because a shared message data set was full.
  -- judged-by smds-shortage
  FAILED_ALLOCATES AS failed_allocations,

  -- max level: Most buffers that a shared message data set had (DSBUFS).
  BUFFER_TOTAL AS buffers,
  -- max level: Most requests that waited for an SMDS buffer at once: the least number to add.
  POOL_MAX_WAITERS AS peak_waiters,
  -- max step: Most buffers in use in any interval.
  BUFFER_MAX_USED AS peak_used_buffers,
  -- min level: Fewest free SMDS buffers in any interval.
  iif(BUFFER_TOTAL > 0, BUFFER_MIN_FREE, NULL) AS lowest_free_buffers,
  -- sum failure: Waits because no SMDS buffer was free.
  -- judged-by smds-shortage
  WAITED_FOR_POOL AS buffer_waits,
  -- sum volume: Time spent waiting for a free SMDS buffer.
  POOL_WAIT_TIME_US AS buffer_wait_us,
  -- sum volume: Waits for an SMDS buffer that another request was using.
  WAITED_FOR_BUFFER AS busy_buffer_waits,
  -- sum step: Their time.
  BUFFER_WAIT_TIME AS busy_buffer_us,

  -- sum volume: Requests to read message data from SMDS.
  TOTAL_READ_REQUESTS AS read_requests,
  -- sum volume: SMDS read requests met from a buffer, with no I/O.
  READ_SAVED AS saved_reads,
  -- sum volume: Read I/Os, from any member's shared message data set.
  READ_REQUESTS + OTHER_READ_REQUESTS AS reads,
  -- sum volume: Time of the read I/Os, from any member's shared message data set.
  READ_IO_TIME_US + OTHER_READ_IO_TIME_US AS read_us,
  -- sum volume: Write I/Os to a shared message data set.
  WRITE_REQUESTS AS writes,
  -- sum volume: Time of the write I/Os to a shared message data set.
  WRITE_IO_TIME_US AS write_us
FROM selected_qesd;

SELECT
  -- formula level: Most SMDS buffers in use, and most requests that waited for one.
  -- limit buffers
  -- resource SMDS buffers, buffers, structure
  -- judged-by smds-shortage
  iif(peak_waiters > 0, buffers + peak_waiters, peak_used_buffers) AS wanted_buffers,
  -- ratio level: Share of SMDS read requests met from a buffer.
  100 * saved_reads / read_requests AS saved_read_pct,
  -- ratio cost: Mean time of a read I/O, from any member's shared message data set.
  -- judge of structure bound 30000 least 3000 [ours]
  -- advice Have the data set's volumes checked in RMF's device report. More buffers (DSBUFS) save
  --     reads.
  -- report smds structure
  read_us / reads AS mean_read_us,
  -- ratio cost: Mean time of a write I/O to a shared message data set.
  -- judge likewise bound 30000 least 3000 [ours]
  write_us / writes AS mean_write_us,
  -- ratio cost: Mean wait for an SMDS buffer that another request was using.
  -- judge likewise bound 50000 least 5000 [ours]
  -- advice Requests wait for the I/O of others in the same block. Check the volumes; a smaller
  --     DSBLOCK puts fewer messages in each.
  busy_buffer_us / busy_buffer_waits AS mean_busy_buffer_us
FROM totals;
