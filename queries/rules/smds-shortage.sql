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
SELECT period, qsg, qmgr, structure, structure AS object, began,
       first_seen AS stamp, last_seen AS last_stamp,
       iif(failed_allocations > :failures, 'critical', 'warning') AS severity,
       coalesce(peak_used_pct, 0) + failed_allocations + buffer_waits AS size,
       failed_allocations AS failed_calls, buffer_wait_us AS extra_wait_us,
       printf('%.1f%% of the data set of %s in use', peak_used_pct, qmgr)
         || iif(failed_allocations, printf('; %s for space failed',
                                           counted(failed_allocations, 'request')), '')
         || iif(buffer_waits, printf('; %s for a buffer, up to %,d at once',
                                     counted(buffer_waits, 'wait'), peak_waiters), '') AS evidence,
       iif(peak_used_pct > :used_pct, NULL, 'QESD') AS counted_in
FROM smds_figures
WHERE peak_used_pct > :used_pct OR buffer_waits > :buffer_waits OR failed_allocations > :failures;
