-- The queue manager was restarted.
--
-- While it runs, each statistics interval begins where the last one ended. A restart breaks that
-- chain, and reads the active log or writes a first record within seconds. A lost dump does neither.
-- A restart in a planned outage is left out.
--
-- severity   note, warning
-- adds       up
-- threshold  per_hour 3 Restarts within an hour; this many or more is a warning. [ours]
-- history    1
-- track      idle
-- report     log --by interval --wide
-- advice     If it was not planned, find the reason in the job log, at CSQV086E or the abend. Check
--            that the traces which were started by command are on again.
WITH
  intervals AS (
    SELECT qsg, qmgr, stamp, placed, placed_epoch, covers_from, secs, LOG_READ_ACTIVE_LOG AS reads,
           placed_epoch - secs / 2
             - lag(placed_epoch + secs / 2) OVER (PARTITION BY qsg, qmgr ORDER BY placed_epoch)
             AS down_secs
    FROM selected_qjst
    WHERE secs > 0),
  starts AS (
    SELECT *, count(*) OVER (PARTITION BY qsg, qmgr ORDER BY placed_epoch RANGE 3600 PRECEDING)
                AS recent
    FROM intervals
    WHERE iif(down_secs IS NULL, secs < 5 AND reads > 0, down_secs > 2 AND (secs < 5 OR reads > 0))
      AND shift_secs(:shift, strftime('%s', covers_from), strftime('%s', covers_from) + 1, qmgr))
SELECT qsg, qmgr, qmgr AS object, stamp, covers_from AS began,
       iif(max(recent) OVER (PARTITION BY qsg, qmgr ORDER BY placed_epoch
                             RANGE BETWEEN CURRENT ROW AND 3600 FOLLOWING) >= :per_hour,
           'warning', 'note') AS severity,
       recent AS size,
       printf('It started at %s', covers_from)
         || iif(down_secs, printf(', %s after its last statistics', time_span(1e6 * down_secs)), '')
         || iif(recent > 1, printf('; that makes %d restarts within an hour', recent), '')
         AS evidence
FROM starts
WHERE placed >= :current_from AND placed < :current_to;
