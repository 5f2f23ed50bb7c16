-- An application takes messages from a queue that it did not read in the baseline.
--
-- A queue that the baseline does not show at all, such as a dynamic one, is left out. So is a task
-- that only browses. With --baseline auto, a reader is known once two earlier weeks have had it on
-- that weekday, at any hour. A client is known by its channel and user, whatever its address.
--
-- severity   warning
-- threshold  min_messages 1 Fewest messages that it took in a quarter of an hour. [ours]
-- threshold  except SYSTEM.* Queues to leave out. [ours]
-- by         15m
-- needs      SELECT qmgr FROM baseline_qmgrs
-- empty      Too few task records in the baseline or outside it
-- report     consumers queue
-- next       slowest-tasks queue application
-- plot       valid_gets
-- advice     Check that it is meant to read this queue. A server with the wrong queue name quietly
--            takes another's messages.
WITH
  past AS (
    SELECT coalesce(date(for_hour), '') AS day, weeks_ago, qsg, home, queue, getting_users,
           iif(channel <> '', channel, application) AS reader
    FROM queue_hours
    WHERE weeks_ago > 0),
  queues AS MATERIALIZED (
    SELECT day, qsg, home, queue FROM past
    GROUP BY day, qsg, home, queue
    HAVING day = '' OR count(DISTINCT weeks_ago) >= 3),
  readers AS MATERIALIZED (
    SELECT day, qsg, home, queue, reader, users.value AS user, count(DISTINCT weeks_ago) AS weeks
    FROM past, json_each(getting_users) AS users
    GROUP BY day, qsg, home, queue, reader, user),
  uses AS (
    SELECT qsg, group_concat(DISTINCT qmgr) AS qmgr, structure, queue, application, home, reader,
           client AS user, iif(:baseline_from < :baseline_to, '', date(period)) AS day,
           min(began) AS began, min(first_seen) AS stamp, max(last_seen) AS last_stamp,
           sum(taken) AS taken
    FROM (SELECT period, qsg, qmgr, owner AS home, structure, queue, application, began, first_seen,
                 last_seen, taken, iif(channel <> '', channel, application) AS reader,
                 iif(channel <> '', user, '') AS client
          FROM work_figures
          WHERE is_getter)
    GROUP BY period, qsg, home, structure, queue, application, reader, client)
SELECT qsg, qmgr, structure, queue, application, queue AS object, began, stamp, last_stamp,
       taken AS size,
       printf('%s%s took %s, and %s', application, iif(user <> '', ', as user ' || user || ',', ''),
              counted(taken, 'message'),
              iif(weeks, 'read it in only one earlier week', 'none in the baseline')) AS evidence
FROM uses
JOIN queues USING (day, qsg, home, queue)
LEFT JOIN readers USING (day, qsg, home, queue, reader, user)
WHERE taken > 0 AND taken >= :min_messages AND coalesce(weeks, 0) < iif(day = '', 1, 2)
  AND NOT matches(queue, :except);
