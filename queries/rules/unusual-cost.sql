-- Each message on a queue takes far more CPU than is usual at this time of the week.
--
-- severity   warning
-- threshold  factor 1.7 Times the usual CPU for each message, over two hours; more trips it. [ours]
-- threshold  deviations 3.7 Fewest times the queue's own noise that the change has to be. [ours]
-- threshold  min_messages 100 Fewest messages in an hour. [ours]
-- threshold  except SYSTEM.* Queues to leave out. [ours]
-- by         hour
-- symptom-of readlist-scrolling scanning-gets unindexed-gets few-valid-gets costlier-gets
-- needs      SELECT qmgr FROM baseline_qmgrs
-- empty      Fewer than three earlier weeks of task records
-- blame      CPU: get_cpu_us + put_cpu_us
-- report     queue-summary queue --per qsg --by hour --wide
-- plot       cpu_per_message_us
-- next       slowest-tasks queue application
-- advice     Find what changed: larger or persistent messages, a deeper queue that is searched, or
--            more gets that come back empty.
SELECT qsg, qmgr, structure, queue, queue AS object, began, stamp, last_stamp,
       (value - usual) * messages / 1000 AS size, (value - usual) * messages AS extra_cpu_us,
       printf('%s of CPU for each of %,d messages, against a usual %s'
              || ' (range %s to %s) in this hour of %d earlier weeks',
              time_span(value), messages, time_span(usual), time_span(low), time_span(high), weeks)
         AS evidence
FROM usual_queues
WHERE measure = 'cost' AND direction > 0 AND min(change, lasting) > :factor
  AND deviations >= :deviations AND messages >= :min_messages AND NOT matches(queue, :except);
