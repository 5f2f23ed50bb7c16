-- Messages expire on a queue before anyone collects them.
--
-- Task records and queue statistics both count expiry, so they are judged apart, never added. Where
-- more messages left the queue than were put, as when the putter is not traced, those are the base.
--
-- severity   warning
-- threshold  expired_pct 1 Expired messages as a share of those put; more trips it. [ours]
-- threshold  min_messages 1000 Fewest messages in an hour. [ours]
-- threshold  min_cpu_ms 100 CPU time of gets that met ten or more expired messages, which passes
--            that floor too. [ours]
-- threshold  except SYSTEM.* Queues to leave out. [ours]
-- threshold  always SYSTEM.*.TRANSMIT.* Queues to judge all the same, since applications' messages
--            pass through them. [ours]
-- by         hour
-- symptom-of readlist-scrolling scanning-gets few-valid-gets channel-retrying
-- report     expiry queue --per qsg --by hour
-- blame      messages put: valid_puts
-- plot       expired_pct expired_pct
-- advice     Find out why the getters give up before the messages arrive. Bring the expiry close to
--            the get's wait, and set EXPRYINT so that dead messages go soon.
SELECT qsg, qmgr, structure, queue, queue AS object, stamp, last_stamp, began,
       expired AS size, expired AS lost_messages, kind = 'tasks' AS witness,
       printf('%,d of %,d messages expired (%.1f%%)', expired, messages, 100.0 * expired / messages)
         AS evidence
FROM (SELECT kind, qsg, group_concat(DISTINCT qmgr) AS qmgr, structure, queue,
             min(stamp) AS stamp, max(last_stamp) AS last_stamp,
             min(covers_from) AS began, sum(expired) AS expired,
             max(sum(puts), sum(gets) + sum(expired)) AS messages, sum(cpu_us) AS cpu_us
      FROM (SELECT 'tasks' AS kind, period, qsg, qmgr, structure, queue, stamp, last_stamp,
                   covers_from, TOTAL_VALID_PUTS AS puts, TOTAL_VALID_GETS AS gets,
                   GET_MESSAGES_EXPIRED_COUNT AS expired,
                   iif(GET_MESSAGES_EXPIRED_COUNT > 0, GET_CT_US, 0) AS cpu_us
            FROM selected_queues
            WHERE queue IN (SELECT queue FROM selected_queues WHERE GET_MESSAGES_EXPIRED_COUNT > 0)
              AND TOTAL_VALID_GETS >= 0 AND TOTAL_VALID_PUTS >= 0
            UNION ALL
            SELECT 'statistics', period, qsg, qmgr, structure, queue, stamp, stamp, covers_from,
                   PUT + PUT1, GET, EXPIRED, 0
            FROM selected_qqst
            WHERE queue IN (SELECT queue FROM selected_qqst WHERE EXPIRED > 0))
      GROUP BY kind, period, qsg, structure, queue, iif(structure <> '' AND qsg <> '', '', qmgr))
WHERE (messages >= :min_messages OR (expired >= 10 AND cpu_us >= 1000 * :min_cpu_ms))
  AND 100.0 * expired / messages > :expired_pct
  AND (NOT matches(queue, :except) OR matches(queue, :always));
