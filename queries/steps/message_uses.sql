-- What each application put on each queue and took off it, by the name that it opened.
--
-- `place` identifies the queue in its period. `sends` marks a channel that takes messages off a
-- transmission queue. Without channel accounting, that is known by the remote names that lead to
-- it. `partner` is a channel's only one, and `senders` lists those at the application's address.
SELECT *, max(sends) OVER (PARTITION BY place) AS is_transmission
FROM (
  SELECT u.*, partner, senders, json_array(period, qsg, owning_member, queue) AS place,
         taken > 0 AND u.channel <> ''
           AND iif(type IS NOT NULL, type IN ('Sender', 'Server', 'ClusSdr'),
                   queue GLOB 'SYSTEM.CLUSTER.TRANSMIT.*'
                     OR queue IN (SELECT queue FROM selected_queues WHERE OPEN_NAME <> BASE_NAME
                                    AND QUEUE_TYPE IN ('Remote', 'Cluster'))) AS sends
  FROM (SELECT period, lpar, qsg, qmgr, member, owner, owning_member, queue, open_name,
               application, channel, any_appl_type AS kind, valid_puts AS added,
               -- Only a browse returns a message and leaves it there.
               iif(browses > 0, removed, valid_gets) AS taken
        FROM work_figures WHERE added > 0 OR taken > 0) AS u
  LEFT JOIN (SELECT member, channel, max(channel_type) AS type,
                    iif(min(partner) = max(partner), nullif(max(partner), ''), NULL) AS partner,
                    group_concat(iif(channel_type = 'SvrConn' OR partner = '', NULL,
                                     ',' || channel || ' ' || address || ',' || partner || ','), '')
                      AS senders
             FROM channel_figures GROUP BY member, channel) USING (member, channel));
