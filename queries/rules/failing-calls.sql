-- Calls or requests fail.
--
-- Each count of failures in the model brings its own bound, floor and advice. Some of MQ's own gets are
-- meant to fail, but a failed put to a SYSTEM queue always counts.
--
-- severity   warning, critical
-- threshold  except SYSTEM.* Queues to leave out. [ours]
-- threshold  always SYSTEM.*.TRANSMIT.* Queues to judge all the same, since applications' messages
--            pass through them. [ours]
-- judges     failures
-- by         15m
-- symptom-of *
-- needs      SELECT qmgr FROM judged_qmgrs WHERE kind = 'failures'
-- empty      No records that hold counts of failures
-- blame      failed puts: failed_puts
-- report     queue-flow queue --by 15m
-- next       slowest-tasks queue application
-- advice     Find the reason code in the application's log.
SELECT *, iif(score >= critical, 'critical', 'warning') AS severity, value AS size,
       counts_calls * value AS failed_calls, iif(measure = 'failed_puts', NULL, '') AS blame,
       printf('%s: %,d', meaning, value)
         || iif(base > 0, printf(' of %,d (%.1f%%)', base, score), '') AS evidence
FROM readings
WHERE kind = 'failures' AND score > :bounds ->> setting
  AND (queue IS NULL OR NOT matches(queue, :except) OR matches(queue, :always)
       OR measure = 'failed_puts' AND queue GLOB 'SYSTEM.*');
