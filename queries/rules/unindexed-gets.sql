-- Gets ask for particular messages on a queue that has no index.
--
-- severity   note, warning
-- threshold  skipped_per_get 10 Messages skipped for each get; more is a warning, as is any shared
--            queue. [ours]
-- threshold  cpu_per_get_us 500 CPU time of each get, in microseconds; more is a warning too.
--            [ours]
-- threshold  min_work 1000 Fewest such gets and skipped messages, together, in a quarter of an
--            hour. [ours]
-- threshold  min_cpu_ms 100 CPU time of the gets that passes that floor too. [ours]
-- threshold  min_elapsed_ms 1000 Elapsed time of the gets that passes it too. [ours]
-- threshold  except SYSTEM.* Queues to leave out. A SYSTEM queue is still judged by skipped_per_get
--            and cpu_per_get_us. [ours]
-- by         15m
-- symptom-of readlist-scrolling
-- wastes     gets
-- report     index-candidates queue --per qsg --by 15m
-- next       slowest-tasks queue application
-- blame      gets for a particular message: specific_gets
-- plot       steps_per_get skipped_per_get
-- advice     Set the queue's INDXTYPE to the field that the gets match on, CORRELID or MSGID. On a
--            private queue that is open or holds messages, the index may not be built until the
--            next restart. A shared queue's can be changed only while it is empty and closed, and
--            until then its gets by CorrelId fail with reason 2207.
SELECT period, qsg, owner, writers AS qmgr, structure, queue, queue AS object, began,
       first_seen AS stamp, last_seen AS last_stamp, specific_gets + skipped_messages AS size,
       iif(structure <> '' OR is_costly, 'warning', 'note') AS severity,
       printf('%s for a particular message with INDXTYPE(NONE)', counted(specific_gets, 'get'))
         || iif(skipped_messages > 0,
                printf(', skipping %.1f messages each', 1.0 * skipped_messages / specific_gets), '')
         || iif(cpu_per_get_us > :cpu_per_get_us,
                printf(', at %s of CPU each', time_span(cpu_per_get_us)), '') AS evidence
FROM (SELECT period, qsg, owner, writers, structure, queue, began, first_seen, last_seen,
             specific_gets, skipped_messages, cpu_per_get_us, get_cpu_us, get_us,
             skipped_messages > :skipped_per_get * specific_gets
               OR cpu_per_get_us > :cpu_per_get_us AS is_costly
      FROM work_figures
      WHERE index_type = 'None' AND is_matcher AND is_getter)
WHERE (specific_gets + skipped_messages >= :min_work OR get_cpu_us >= 1000 * :min_cpu_ms
       OR get_us >= 1000 * :min_elapsed_ms)
  AND (NOT matches(queue, :except) OR (queue LIKE 'SYSTEM.%' AND is_costly));
