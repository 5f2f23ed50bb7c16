-- Who feeds whom, through which queue?
--
-- A row pairs an application that put messages on a queue with one that took messages off it. A
-- channel is an application like any other. SMF does not say who got whose message, so each figure
-- is that application's total for the queue. It repeats for each partner: do not add the rows up.
--
-- On a transmission queue, a pair is dropped if the records show that other channels carried the
-- producer's messages; see routes. Where both sides have several applications and would make over
-- 1,000 pairs, each has one row, and its other side is *.
--
-- A side is missing if it was not traced or not selected. Choose rows with --queue, since a filter
-- such as --application hides the other side. An application that only browses is no consumer.
--
-- subject Applications
-- rank    queue_messages
-- show    sides messages_in messages_out
-- grows   messages_in messages_out queue_messages
-- mixes
-- adds    up
-- empty   no task put a message or took one
-- key     period
-- key     qsg
-- key     qmgr                Queue manager; empty for a shared queue, which is its group's, and
--                             where --per qsg has merged a group's members.
-- key     producer            An application that put messages on the queue; empty if none is seen.
-- key     queue
-- key     consumer            An application that took messages off the queue; empty if none is
--                             seen.
-- column  sides               "both", "producer only" or "consumer only".
-- column  messages_in         Messages that the producer put on the queue, whoever got them.
-- column  messages_out        Messages that the consumer took off the queue, whoever put them.
-- column  producer_share_pct  The producer's share of the messages put on the queue.
-- column  consumer_share_pct  The consumer's share of the messages taken off the queue.
-- column  producer_type       The producer's kind of connection, such as CICS or CHIN.
-- column  consumer_type       The consumer's kind of connection, such as CICS or CHIN.
-- column  queue_messages      Messages put on the queue or taken off it, by all applications.
WITH
  chosen AS MATERIALIZED (
    SELECT *, json_array(period, qsg, owner, queue) AS spot FROM message_uses
    WHERE 1 /*filter lpar lpar*/ /*filter qsg qsg*/ /*filter qmgr member*/ /*filter queue queue*/),
  users AS MATERIALIZED (
    SELECT *, producers > 1 AND consumers > 1 AND producers * consumers > 1000 AS is_crowd
    FROM (SELECT spot, period, qsg, owner, queue, application, max(kind) AS kind,
                 sum(added) AS added, sum(taken) AS taken,
                 max(iif(sends, channel, NULL)) AS sends,
                 sum(sum(added)) OVER one AS all_added, sum(sum(taken)) OVER one AS all_taken,
                 sum(sum(added) > 0) OVER one AS producers,
                 sum(sum(taken) > 0) OVER one AS consumers
          FROM chosen GROUP BY spot, application WINDOW one AS (PARTITION BY spot))
    CROSS JOIN multitude),
  reaches AS MATERIALIZED (
    SELECT DISTINCT spot, application, l.channel
    FROM chosen JOIN channel_legs AS l USING (place, open_name) WHERE added > 0)
SELECT period, qsg, owner AS qmgr, producer, queue, consumer,
       CASE WHEN taken IS NULL THEN 'producer only' WHEN added IS NULL THEN 'consumer only'
            ELSE 'both' END AS sides,
       added AS messages_in, taken AS messages_out,
       round(100.0 * added / all_added, 2) AS producer_share_pct,
       round(100.0 * taken / all_taken, 2) AS consumer_share_pct,
       producer_type, consumer_type, all_added + all_taken AS queue_messages
FROM (SELECT g.period, g.qsg, g.owner, g.queue, g.all_added, g.all_taken,
             g.application AS producer, g.added, g.kind AS producer_type,
             iif(g.is_crowd, '*', t.application) AS consumer,
             iif(g.is_crowd, g.all_taken, t.taken) AS taken, t.kind AS consumer_type
      FROM users AS g
      LEFT JOIN (SELECT * FROM users WHERE taken > 0 AND NOT is_crowd LIMIT -1) AS t
        ON t.spot = g.spot
       AND (t.sends IS NULL OR json_array(g.spot, g.application, t.sends) IN (
              SELECT json_array(spot, application, channel) FROM reaches))
      WHERE g.added > 0
      UNION ALL
      SELECT period, qsg, owner, queue, all_added, all_taken, iif(is_crowd, '*', NULL),
             iif(is_crowd, all_added, NULL), NULL, application, taken, kind
      FROM users
      WHERE taken > 0 AND (is_crowd OR producers = 0
                           OR sends IS NOT NULL
                              AND spot || sends NOT IN (SELECT spot || channel FROM reaches)))
ORDER BY queue_messages DESC, period, qsg, qmgr, queue,
         messages_in DESC, producer, messages_out DESC, consumer;
