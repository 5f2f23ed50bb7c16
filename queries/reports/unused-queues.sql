-- Which queues does nobody use?
--
-- A queue is listed if no message was put, got or browsed in the last 30 days of the records, or
-- since --from. All earlier history is searched for its last use. SYSTEM queues and dynamic queues
-- are left out.
--
-- It cannot see a queue that has no statistics (STATQ) and that no task opened, nor any alias or
-- remote queue. MQ forgets a queue's last put and get when it restarts, so an empty date means only
-- that no use is known. Ask the owner before deleting a queue: some are used once a year.
--
-- subject Capacity
-- history always
-- mixes
-- per     qsg
-- rank    idle_days
-- show    last_put last_get idle_days depth evidence
-- suggest it cannot see queues without statistics that no task opened, nor any use before a restart
--         that no record shows
-- empty   no queue that the records name has gone unused; one without statistics (STATQ) that no
--         task opened cannot be seen
-- key     period
-- key     qsg
-- key     qmgr          Queue manager; empty for a shared queue.
-- key     queue
-- column  last_put      The last day on which a message is known to have been put.
-- column  last_get      The last day on which a message is known to have been got or browsed.
-- column  idle_days     Days since that, or else since the first record of the queue.
-- column  depth         Messages that it still holds.
-- column  open_handles  Handles that are open on it.
-- column  evidence      What shows that it is unused, and what that cannot see.
WITH
  sightings AS (
    SELECT period, qsg, owning_member, member, queue, last_put, last_get, final_depth AS depth,
           final_handles AS handles, date(began) AS since, date(ended, '-1 second') AS listed_until,
           NULL AS traced_until, selected_from, period_step
    FROM queue_status_figures
    UNION ALL
    SELECT period, qsg, owning_member, member, queue, last_put, last_get, NULL, NULL, date(began),
           NULL, max(date(ended, '-1 second')) OVER (PARTITION BY period, qsg, member),
           selected_from, period_step
    FROM work_figures),
  queues AS (
    SELECT period, qsg, owning_member, queue, max(last_put) AS last_put, max(last_get) AS last_get,
           nullif(max(coalesce(max(last_put), ''), coalesce(max(last_get), '')), '') AS last_use,
           max(depth) AS depth, sum(handles) AS handles, min(since) AS since,
           max(listed_until) AS listed_until, max(traced_until) AS traced_until,
           min(coalesce(date(period, max(period_step), '-1 second'), '9'),
               (SELECT last_day FROM selected_times)) AS today,
           date(max(selected_from)) AS asked_from, max(period_step) AS step
    FROM sightings
    WHERE queue <> '' AND queue NOT GLOB 'SYSTEM.*' AND queue NOT GLOB '*[*]'
    GROUP BY period, qsg, owning_member, queue),
  judged AS (
    SELECT *, iif(step IS NULL AND asked_from IS NOT NULL, asked_from, date(today, '-29 days'))
                AS quiet_from,
           coalesce(listed_until, traced_until) AS seen_until
    FROM queues
    WHERE coalesce(datetime(period, step) > asked_from || ' 00:00:00', 1))
SELECT period, qsg,
       owning_member AS qmgr, queue, last_put, last_get,
       CAST(julianday(seen_until) - julianday(coalesce(last_use, since)) AS INTEGER) AS idle_days,
       depth, handles AS open_handles,
       CASE WHEN listed_until IS NULL
              THEN 'Accounting alone: it may have been deleted, or be used with accounting off'
            WHEN last_use IS NULL THEN 'Statistics show no use since the queue manager started'
            ELSE 'Statistics show no later use' END AS evidence
FROM judged
WHERE coalesce(last_use, '') < quiet_from
  AND seen_until >= max(quiet_from, date(today, '-7 days'))
  AND (listed_until IS NOT NULL OR queue NOT IN (SELECT NAME FROM dynamic_queues))
ORDER BY last_use, period, qsg, qmgr, queue;
