-- Task records show a queue getting deeper, hour after hour.
--
-- This needs no queue statistics; where there are any, queue-backlog says more. A queue is left out
-- if some hour of that week took half as many messages off it, as a batch run does.
--
-- severity   warning
-- threshold  rises 3 Hours running in which the greatest depth rose; this or more trips it. [ours]
-- threshold  min_depth 10000 Least rise in depth over those hours. [ours]
-- by         hour
-- history    7
-- symptom-of queue-backlog readlist-scrolling unindexed-gets scanning-gets repeated-browsing
--            channel-retrying slow
-- needs      SELECT qmgr FROM work_figures WHERE max_depth IS NOT NULL AND ended >
--            :current_from
-- empty      No task records that give a depth
-- only-if    SELECT 1 FROM work_figures WHERE max_depth >= :min_depth
-- report     queue-summary queue --by hour
-- blame      messages put: valid_puts
-- plot       max_depth min_depth
-- advice     Check that its consumer is running and keeps up, or that its trigger fires. Silence a
--            queue that is meant to hold messages.
WITH
  hours AS (
    SELECT period, qsg, owner, writers, structure, queue, began, ended, max_depth,
           coalesce(max_depth > lag(max_depth) OVER own, 0) AS has_risen,
           max(removed - valid_puts) OVER (PARTITION BY qsg, owner, queue) AS most_drained
    FROM work_figures
    WHERE queue IN (SELECT queue FROM work_figures WHERE max_depth >= :min_depth)
      AND json_array(qsg, owner, queue) NOT IN (
        SELECT json_array(qsg, owner, queue) FROM queue_status_figures WHERE max_depth IS NOT NULL)
    WINDOW own AS (PARTITION BY qsg, owner, queue ORDER BY period)),
  climbs AS (
    SELECT *, min(max_depth) OVER climb AS lowest, count(*) OVER climb - 1 AS rises
    FROM (SELECT *, sum(NOT has_risen) OVER (PARTITION BY qsg, owner, queue ORDER BY period) AS run
          FROM hours)
    WINDOW climb AS (PARTITION BY qsg, owner, queue, run ORDER BY period))
SELECT qsg, writers AS qmgr, structure, queue, queue AS object, began, ended AS stamp,
       max_depth AS size,
       printf('The greatest depth that tasks met rose from %,d to %,d in %s', lowest, max_depth,
              counted(rises, 'hour')) AS evidence
FROM climbs
WHERE rises >= :rises AND max_depth - lowest >= :min_depth AND most_drained < max_depth / 2
  AND ended > :current_from AND began < :current_to;
