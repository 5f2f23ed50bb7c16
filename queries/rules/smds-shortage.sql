-- A shared message data set is short of space or buffers.
--
-- severity   warning, critical
-- threshold  used_pct 80 Peak share of blocks in use; more trips it. [ours]
-- threshold  buffer_waits 0 Waits for a free buffer in an interval; more trips it too. [ours]
-- threshold  failures 0 Requests for space that failed in an interval; more is critical. [ours]
-- symptom-of readlist-scrolling
-- absent     No SMDS statistics, which are written only where a structure offloads to data sets
-- report     smds structure --by interval
-- plot       peak_used_pct used_pct
-- advice     For space, let the data set expand (DSEXPAND) or drain the structure's deep queue. For
--            buffers, raise DSBUFS by at least the most waiters.
SELECT qsg, qmgr, structure, structure AS object, stamp, secs, covers_from AS began,
       iif(FAILED_ALLOCATES > :failures, 'critical', 'warning') AS severity,
       coalesce(used_pct, 0) + FAILED_ALLOCATES + WAITED_FOR_POOL AS size,
       FAILED_ALLOCATES AS failed_calls, POOL_WAIT_TIME_US AS extra_wait_us,
       printf('%.1f%% of the data set of %s in use', used_pct, qmgr)
         || iif(FAILED_ALLOCATES, printf('; %s for space failed',
                                         counted(FAILED_ALLOCATES, 'request')), '')
         || iif(WAITED_FOR_POOL, printf('; %s for a buffer, up to %,d at once',
                                        counted(WAITED_FOR_POOL, 'wait'), POOL_MAX_WAITERS), '')
         AS evidence,
       iif(used_pct > :used_pct, NULL, 'QESD') AS counted_in
FROM (SELECT qsg, qmgr, structure, stamp, secs, covers_from, FAILED_ALLOCATES, WAITED_FOR_POOL,
             POOL_MAX_WAITERS, POOL_WAIT_TIME_US,
             100.0 * MAX_USED_BLOCKS / BLOCKS_MSG_DATA AS used_pct
      FROM selected_qesd)
WHERE used_pct > :used_pct OR WAITED_FOR_POOL > :buffer_waits OR FAILED_ALLOCATES > :failures;
