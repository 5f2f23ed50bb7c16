-- Whose messages go to which queue manager, and who takes them there?
--
-- A row is one hop: a producer, the channel that carried its messages, the queue that they reached
-- and its consumer. Where they go on, the consumer is the next channel, whose hop has its own row.
--
-- SMF does not follow single messages. A route is recorded if both ends opened the same name, as
-- they do for a cluster queue. Otherwise it is inferred from equal counts, or from what is left
-- over. An empty name was not traced, and * stands for several. Filters on queue managers, queues
-- and applications match either end.
--
-- subject Channels
-- rank    messages
-- show    messages inferred
-- grows   messages
-- mixes
-- adds    up
-- empty   no channel took a message off a transmission queue
-- key     period
-- key     qsg
-- key     producer            The application that put the messages; empty if none is seen.
-- key     qmgr                The producer's queue manager; empty where --per has merged it.
-- key     channel             The channel that carried them.
-- key     to_qmgr             The queue manager at the channel's other end.
-- key     queue               The queue that they reached; empty if that end was not traced.
-- key     consumer            An application that took messages off that queue; * for over ten.
-- column  messages            Messages that went this way.
-- column  inferred            What the records do not state: the channel, the queue, or the
--                             messages, which are then shared out in proportion.
-- column  open_name           The name that the producer opened; * if several.
-- column  transmission_queue  The queue that the channel took them from; * if several.
WITH
  legs AS (
    SELECT place, open_name, max(put) AS put, sum(messages) AS messages,
           iif(choices > 1, '*', channel) AS by_channel,
           iif(min(to_member) < max(to_member), '*', max(to_member)) AS to_qmgr,
           iif(choices > 1, NULL, to_place) AS target,
           iif(choices > 1 AND max(to_queue) > '', '*', to_queue) AS target_queue, to_name,
           max(is_channel_inferred) AS is_channel_inferred,
           max(is_queue_inferred) AS is_queue_inferred
    FROM channel_legs
    GROUP BY place, open_name, by_channel, target, iif(choices > 1, NULL, to_name)),
  givers AS MATERIALIZED (
    SELECT * FROM message_uses WHERE added > 0 AND is_transmission),
  takers AS MATERIALIZED (
    SELECT place AS target, name, iif(rivals > 10, '*', consumer) AS taker, sum(part) AS part
    FROM (SELECT place, name, consumer, count(*) OVER one AS rivals,
                 1.0 * sum(taken) / sum(sum(taken)) OVER one AS part
          FROM (SELECT place, NULL AS name, application AS consumer, taken FROM message_uses
                WHERE taken > 0 AND NOT is_transmission
                UNION ALL
                SELECT place, open_name, channel, messages FROM channel_legs WHERE put > 0)
          GROUP BY place, name, consumer WINDOW one AS (PARTITION BY place, name))
    GROUP BY place, name, taker),
  hops AS (
    SELECT home.period, coalesce(g.lpar, home.lpar) AS lpar, home.qsg,
           coalesce(g.qmgr, home.qmgr) AS qmgr, coalesce(g.member, home.member) AS member,
           g.application AS producer, by_channel, to_qmgr, target_queue, taker, l.open_name,
           home.queue AS transmission_queue, is_channel_inferred, is_queue_inferred,
           l.messages * coalesce(1.0 * g.added / put, 1) * coalesce(part, 1) AS messages,
           coalesce(part < 0.9999, 0) OR coalesce(g.added < put AND l.messages < 0.95 * put, 0)
             AS is_shared_out
    FROM legs AS l
    JOIN (SELECT place, period, max(lpar) AS lpar, qsg, max(qmgr) AS qmgr, max(member) AS member,
                 queue
          FROM message_uses WHERE sends GROUP BY place) AS home USING (place)
    LEFT JOIN givers AS g ON (g.place, g.open_name) = (l.place, l.open_name)
    LEFT JOIN takers AS t ON t.target = l.target AND coalesce(t.name = to_name, 1))
SELECT period, qsg, producer, qmgr, by_channel AS channel, to_qmgr, target_queue AS queue,
       taker AS consumer, CAST(round(sum(messages)) AS INTEGER) AS messages,
       nullif(substr(iif(max(is_channel_inferred), ', channel', '')
                       || iif(max(is_queue_inferred), ', queue', '')
                       || iif(max(is_shared_out), ', messages', ''), 3), '') AS inferred,
       iif(min(open_name) < max(open_name), '*', max(open_name)) AS open_name,
       iif(min(transmission_queue) < max(transmission_queue), '*', max(transmission_queue))
         AS transmission_queue
FROM hops
WHERE 1 /*filter lpar lpar*/ /*filter qsg qsg*/ /*filter qmgr member to_qmgr*/
        /*filter queue target_queue transmission_queue*/ /*filter channel by_channel*/
        /*filter application producer taker*/
GROUP BY period, qsg, producer, qmgr, by_channel, to_qmgr, target_queue, taker
HAVING sum(messages) >= 0.5
ORDER BY 9 DESC, period, qsg, qmgr, producer, 5, to_qmgr, 7, 8;
