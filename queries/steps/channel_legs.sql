-- By which channels the messages for each opened name can have left a transmission queue.
--
-- A channel's other end has the same name, and opens the queue that each message is for. A name is
-- traced if that end opened it too, or else if it alone has the same count of messages. What is
-- left of the names is shared among what is left of the channels, in `choices` ways. A twentieth
-- may be left by messages on their way. A row with no name is for messages whose put was not seen.
--
-- Names and arrivals stay in one table, since SQLite parses a step anew for each use of it.
WITH
  ends AS (
    SELECT place, '' AS channel, NULL AS taken, NULL AS to_member, NULL AS to_place,
           NULL AS to_queue, open_name AS label, sum(added) AS amount
    FROM message_uses WHERE added > 0 AND is_transmission GROUP BY place, open_name
    UNION ALL
    SELECT s.place, s.channel, s.taken, coalesce(u.member, s.partner), u.place, u.queue,
           u.open_name, coalesce(sum(u.added), s.taken)
    FROM (SELECT period, place, channel, qsg, max(member) AS member, partner, sum(taken) AS taken
          FROM message_uses WHERE sends GROUP BY place, channel) AS s
    LEFT JOIN message_uses AS u
      ON (u.period, u.channel) = (s.period, s.channel) AND u.added > 0 AND u.member <> s.member
     AND coalesce(s.partner IN (u.member, u.qsg), 1)
     AND coalesce(NOT instr(senders, ',' || application || ',')
                    OR instr(senders, ',' || application || ',' || s.member || ',')
                    OR instr(senders, ',' || application || ',' || s.qsg || ','), 1)
    GROUP BY s.place, s.channel, u.place, u.member, u.open_name),
  matched AS (
    SELECT *, iif(is_named OR channel = '', label,
                  iif(count(*) OVER twins = 2, max(iif(channel = '', label, NULL)) OVER twins,
                      NULL)) AS open_name
    FROM (SELECT *, min(channel) OVER alike = '' AND max(channel) OVER alike > '' AS is_named
          FROM ends WINDOW alike AS (PARTITION BY place, label))
    WINDOW twins AS (PARTITION BY place, is_named, round(amount))),
  traced AS (
    SELECT *, iif(channel = '' OR open_name IS NULL, NULL,
                  amount * min(1, put / (total(amount) OVER name - put),
                               taken / total(amount) OVER (PARTITION BY place, channel))) AS sent
    FROM (SELECT *, total(iif(channel = '', amount, 0)) OVER (PARTITION BY place, open_name) AS put
          FROM matched)
    WINDOW name AS (PARTITION BY place, open_name)),
  -- One row of each channel, an untraced one if it has any, holds what is left of it.
  left_over AS (
    SELECT *, iif(channel = '' AND put - total(sent) OVER name > put / 20,
                  put - total(sent) OVER name, 0) AS wanting,
           count(sent) OVER name AS ways, sum(sent IS NULL) OVER one AS loose_ends,
           channel <> '' AND row_number() OVER ranked = 1 AS is_first,
           iif(channel <> '' AND row_number() OVER ranked = 1
                 AND (sent IS NULL OR taken - total(sent) OVER one > taken / 20.0),
               max(0, taken - total(sent) OVER one), 0) AS room
    FROM traced
    WINDOW name AS (PARTITION BY place, open_name), one AS (PARTITION BY place, channel),
           ranked AS (PARTITION BY place, channel ORDER BY sent)),
  weighed AS MATERIALIZED (
    SELECT *, total(wanting) OVER one AS all_wanting, total(room) OVER one AS all_room,
           sum(is_first) OVER one > 1 AS has_rivals,
           iif(loose_ends = 1 AND sent IS NULL, to_place, NULL) AS loose_place,
           CASE loose_ends WHEN 0 THEN NULL WHEN 1 THEN to_queue ELSE '*' END AS loose_queue
    FROM left_over WINDOW one AS (PARTITION BY place))
SELECT place, iif(is_rest, NULL, open_name) AS open_name, iif(is_rest, NULL, put) AS put, channel,
       to_member, iif(is_rest, loose_place, to_place) AS to_place,
       iif(is_rest, loose_queue, to_queue) AS to_queue, label AS to_name,
       iif(is_rest, room * (1 - all_wanting / all_room), sent) AS messages, 1 AS choices,
       NOT is_rest AND NOT is_named AND has_rivals AS is_channel_inferred,
       NOT is_rest AND NOT is_named AND to_queue IS NOT NULL AS is_queue_inferred
FROM weighed JOIN (SELECT 0 AS is_rest UNION ALL SELECT 1)
WHERE iif(is_rest, room > 0 AND all_wanting < 0.95 * all_room, sent IS NOT NULL)
UNION ALL
SELECT place, n.open_name, n.put, c.channel, c.to_member, c.loose_place, c.loose_queue, c.label,
       n.wanting * c.room / max(c.all_wanting, c.all_room),
       count(*) OVER (PARTITION BY place, n.open_name), c.has_rivals, c.loose_queue IS NOT NULL
FROM weighed AS c JOIN weighed AS n USING (place)
WHERE n.wanting > 0 AND c.room > 0 AND NOT (n.ways > 0 AND c.to_place IS NOT NULL);
