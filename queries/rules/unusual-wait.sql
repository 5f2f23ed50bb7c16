-- Messages wait far longer than is usual at this time of the week: on the queue, or in its calls.
--
-- The wait in a call is its elapsed time less its CPU. It leaves out a get's wait for a message.
--
-- severity   warning
-- threshold  factor 1.7 Times the usual wait for each message, over two hours; more trips it.
--            [ours]
-- threshold  deviations 3.7 Fewest times the queue's own noise that the change has to be. [ours]
-- threshold  min_messages 100 Fewest messages in an hour. [ours]
-- threshold  min_us 20 Least rise in the wait for each message, in microseconds. [ours]
-- threshold  except SYSTEM.* Queues to leave out. [ours]
-- by         hour
-- symptom-of readlist-scrolling slow-log-writes pool-exhausted queue-backlog unusual-volume
-- needs      SELECT qmgr FROM baseline_qmgrs
-- empty      Fewer than three earlier weeks of task records
-- blame      wait: get_us - get_cpu_us + put_wait_us
-- blame      time on queue: queued_us
-- report     elapsed-time queue --by hour
-- next       slowest-tasks queue application
-- advice     If the wait is on the queue, check that its consumers run and keep up. If it is in the
--            calls, the report shows what they wait for: the log, page sets, the CF or latches.
SELECT qsg, qmgr, structure, queue, queue AS object, began, stamp, last_stamp,
       iif(measure = 'wait', 'wait', 'time on queue') AS blame,
       iif(measure = 'wait', NULL, 'time-on-queue queue --per qsg --by hour') AS report,
       change AS size,
       (value - usual) * messages / iif(measure = 'wait', 1, 2) AS extra_wait_us,
       printf('Each message waited %s %s, against a usual %s (range %s to %s)'
              || ' in this hour of %d earlier weeks',
              time_span(value), iif(measure = 'wait', 'in puts and gets', 'on the queue'),
              time_span(usual), time_span(low), time_span(high), weeks) AS evidence
FROM usual_queues
WHERE measure IN ('wait', 'queued') AND value - usual >= :min_us AND min(change, lasting) > :factor
  AND direction > 0 AND deviations >= :deviations AND messages >= :min_messages
  AND NOT matches(queue, :except);
