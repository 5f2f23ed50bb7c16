-- A queue carries far more, or far fewer, messages than is usual at this time of the week.
--
-- A fall on a holiday, and any change in a planned outage, is expected. So is a rise at a month end
-- or on a peak day, unless it goes far beyond earlier days of that kind.
--
-- severity   warning
-- threshold  factor 1.7 Times the usual number, or a fraction that small, over two hours; more
--            trips it. [ours]
-- threshold  deviations 3.7 Fewest times the queue's own noise that the change has to be. [ours]
-- threshold  min_messages 100 Fewest messages in an hour, either now or usually. [ours]
-- threshold  except SYSTEM.* Queues to leave out. [ours]
-- by         hour
-- symptom-of new-consumer
-- needs      SELECT qmgr FROM baseline_qmgrs
-- empty      Fewer than three earlier weeks of task records
-- blame      messages: messages
-- report     queue-summary queue --per qsg --by hour
-- advice     Ask the owners of its applications what changed. More may be a loop, a replay or a
--            campaign. Less may be a producer or a channel that has stopped. If it was a holiday
--            or a day of peak business, say so with 'smfq load --calendar'.
SELECT qsg, qmgr, structure, queue, queue AS object, began, stamp, last_stamp,
       iif(direction > 0, 'messages', '') AS blame,
       abs(value - usual) AS size,
       printf('Volume is %s: %,d messages an hour were put and got, against a usual %,d'
              || ' (range %,d to %,d) in this hour of %d earlier weeks',
              iif(direction > 0, 'up', 'down'), round(value), round(usual), round(low), round(high),
              weeks) AS evidence
FROM usual_queues
WHERE measure = 'volume' AND min(change, lasting, coalesce(beyond_its_kind, change)) > :factor
  AND deviations >= :deviations
  AND max(messages, usual_messages) >= :min_messages AND NOT matches(queue, :except);
