-- Messages build up on a queue, or lie there unread.
--
-- A shared queue has a reader if any member had one within about a quarter of an hour. Its partial
-- records are left out, as their depth is a false zero. The first releases with queue
-- statistics count no gets, and the very first no handles, so has_reader can be NULL. The evidence
-- gives the whole climb: from the lowest depth since the queue last fell by a tenth.
--
-- A queue that is drained at about the same time on two days running waits for a batch run. It is
-- judged only if that run is late, or finds over three times the depth of the week's other runs.
-- At a month end or on a peak day it takes ten times.
--
-- severity   warning, note
-- adds       up
-- threshold  rises 3 Intervals running in which depth rose; this or more trips it. [ours]
-- threshold  min_depth 100 Least depth for a warning. A shallower queue with no reader is a note.
--            [ours]
-- threshold  except SYSTEM.* Queues to leave out. [ours]
-- threshold  always SYSTEM.*.TRANSMIT.*|SYSTEM.*COMMAND.QUEUE|SYSTEM.COMMAND.INPUT|SYSTEM.*.INITQ
--            Queues to judge all the same, since work waits on them. [ours]
-- threshold  system_depth 10000 Least depth at which any other SYSTEM queue is judged, for rising.
--            [ours]
-- threshold  old_secs 1800 Age of the oldest message that trips it, on a queue that is read. [ours]
-- threshold  old_depth 1000 Least depth for that. [ours]
-- history    7
-- symptom-of readlist-scrolling unindexed-gets scanning-gets repeated-browsing channel-retrying
--            slow
-- needs      SELECT qmgr FROM queue_status_figures WHERE max_depth IS NOT NULL AND ended >
--            :current_from
-- empty      No queue statistics that give a depth
-- only-if    SELECT 1 FROM selected_qqst WHERE CURRENT_DEPTH >= min(:min_depth, :system_depth,
--            :old_depth) OR (CURRENT_DEPTH > 0 AND INPUT_HANDLES = 0)
-- report     queue-depth queue --by interval
-- blame      messages put: valid_puts
-- plot       max_depth min_depth
-- advice     Check that its consumer is running and keeps up, or that its trigger fires. Silence a
--            queue that is meant to hold messages.
WITH suspects AS MATERIALIZED (
  -- Only a queue that was deep, or unread, at some time needs the window functions.
  SELECT DISTINCT queue FROM selected_qqst
  WHERE CURRENT_DEPTH >= min(:min_depth, :system_depth, :old_depth)
     OR (CURRENT_DEPTH > 0 AND INPUT_HANDLES = 0 AND coalesce(GET, 0) = 0)),
levels AS (
  SELECT period, qsg, qmgr, owner AS home, structure, queue, began, first_seen AS stamp,
         (unixepoch(began) + unixepoch(ended)) / 2 AS middle, unixepoch(sampled_at) AS placed_epoch,
         held AS depth, removed, input_handles > 0 OR coalesce(removed, 0) > 0 AS is_read,
         iif(held >= :old_depth AND max_age_secs >= :old_secs, max_age_secs, NULL) AS old_secs,
         NOT matches(queue, :except) OR matches(queue, :always) AS is_judged
  FROM queue_status_figures
  WHERE queue IN suspects AND is_depth_known AND held >= 0),
steps AS (
  SELECT *, row_number() OVER member AS position,
         lag(depth) OVER member AS depth_before,
         coalesce(depth > lag(depth) OVER member, 0) AS has_risen,
         coalesce(depth < 0.9 * lag(depth) OVER member, 0) AS has_fallen,
         -- Members close their intervals at different times.
         iif(home <> '', is_read, max(is_read) OVER nearby) AS has_reader
  FROM levels
  WHERE is_judged OR queue LIKE 'SYSTEM.%'
  WINDOW member AS (PARTITION BY qsg, qmgr, queue ORDER BY placed_epoch),
         nearby AS (PARTITION BY qsg, home, queue ORDER BY placed_epoch
                    RANGE BETWEEN 950 PRECEDING AND 950 FOLLOWING)),
runs AS (
  SELECT *, sum(has_fallen) OVER member AS climb,
         depth >= iif(is_judged, :min_depth, :system_depth)
           AND position - max(iif(has_risen, 0, position)) OVER member >= :rises AS is_rising
  FROM steps
  WINDOW member AS (PARTITION BY qsg, qmgr, queue ORDER BY position)),
lows AS (
  SELECT *, min(depth) OVER (PARTITION BY qsg, qmgr, queue, climb ORDER BY position) AS lowest
  FROM runs),
climbs AS (
  SELECT *, position - max(iif(depth = lowest, position, 0))
                         OVER (PARTITION BY qsg, qmgr, queue, climb ORDER BY position) AS intervals
  FROM lows),
drains AS MATERIALIZED (
  SELECT qsg, home, queue, placed_epoch AS drained_at, depth_before
  FROM steps
  WHERE depth_before >= :min_depth AND depth <= depth_before / 10),
-- A run that follows a day without records is still at its usual time of day.
batch_runs AS MATERIALIZED (
  SELECT DISTINCT qsg, home, queue, run.drained_at, run.depth_before
  FROM drains AS one JOIN drains AS next USING (qsg, home, queue)
  JOIN drains AS run USING (qsg, home, queue)
  WHERE abs(next.drained_at - one.drained_at) BETWEEN 21 * 3600 AND 27 * 3600
    AND (abs(run.drained_at - one.drained_at) + 3 * 3600) % 86400 <= 6 * 3600)
SELECT qsg, qmgr, structure, queue, queue AS object, began, stamp,
       iif(depth >= :min_depth, 'warning', 'note') AS severity,
       depth AS size,
       iif(is_rising OR intervals >= :rises,
           printf('Depth rose from %,d to %,d in %s', lowest, depth,
                  counted(intervals, 'interval')),
           printf('A depth of %,d', depth))
         || iif(old_secs, ', the oldest message ' || time_span(1e6 * old_secs) || ' old', '')
         || iif(NOT has_reader, ', with no task reading', '') AS evidence
FROM climbs
WHERE (is_rising OR is_judged AND (depth > 0 AND NOT has_reader OR old_secs AND NOT has_fallen))
  AND middle >= unixepoch(:current_from) AND middle < unixepoch(:current_to)
  AND shift_secs(:shift, middle, middle + 1)
  AND (removed > 0 OR NOT EXISTS (
         SELECT 1 FROM batch_runs AS run
         WHERE (run.qsg, run.home, run.queue) = (climbs.qsg, climbs.home, climbs.queue)
         GROUP BY run.queue
         HAVING min(abs(placed_epoch - drained_at)) <= 27 * 3600
           AND depth <= max(iif(drained_at - placed_epoch BETWEEN 0 AND 86400, 0, run.depth_before))
                 * iif(date(began) IN (SELECT day FROM special_days
                                       WHERE kind IN ('month end', 'peak')), 10, 3)));
