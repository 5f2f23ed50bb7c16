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
-- only-if    SELECT 1 FROM selected_queues WHERE GET_MESSAGES_EXPIRED_COUNT > 0 UNION ALL SELECT 1
--            FROM selected_qqst WHERE EXPIRED > 0
-- report     expiry queue --per qsg --by hour
-- blame      messages put: valid_puts
-- plot       expired_pct expired_pct
-- advice     Find out why the getters give up before the messages arrive. Bring the expiry close to
--            the get's wait, and set EXPRYINT so that dead messages go soon.
SELECT qsg, writers AS qmgr, structure, queue, queue AS object, began, first_seen AS stamp,
       last_seen AS last_stamp, witness, expired AS size, expired AS lost_messages,
       printf('%,d of %,d messages expired (%.1f%%)', expired, passed, 100.0 * expired / passed)
         AS evidence
FROM (SELECT period, qsg, owner, writers, structure, queue, began, first_seen, last_seen,
             1 AS witness, expired_by_gets AS expired, get_cpu_us,
             max(valid_puts, valid_gets + expired_by_gets) AS passed
      FROM work_figures
      UNION ALL
      SELECT period, qsg, owner, writers, structure, queue, began, first_seen, last_seen,
             0, expired, 0, max(valid_puts, removed + expired)
      FROM queue_status_figures)
WHERE (passed >= :min_messages OR (expired >= 10 AND get_cpu_us >= 1000 * :min_cpu_ms))
  AND 100.0 * expired / passed > :expired_pct
  AND (NOT matches(queue, :except) OR matches(queue, :always));
