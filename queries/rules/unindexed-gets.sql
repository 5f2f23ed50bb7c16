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
-- blame      gets for a particular message: GET_DEST_SPECIFIC_COUNT + GET_BROWSE_SPECIFIC_COUNT
-- plot       steps_per_get skipped_per_get
-- advice     Set the queue's INDXTYPE to the field that the gets match on, CORRELID or MSGID. On a
--            private queue that is open or holds messages, the index may not be built until the
--            next restart. A shared queue's can be changed only while it is empty and closed, and
--            until then its gets by CorrelId fail with reason 2207.
SELECT qsg, qmgr, structure, queue, queue AS object, stamp, last_stamp, began,
       iif(structure <> '' OR is_costly, 'warning', 'note') AS severity,
       gets + skipped AS size,
       printf('%s for a particular message with INDXTYPE(NONE)', counted(gets, 'get'))
         || iif(skipped > 0, printf(', skipping %.1f messages each', 1.0 * skipped / gets), '')
         || iif(each_us > :cpu_per_get_us,
                printf(', at %s of CPU each', time_span(each_us)), '') AS evidence
FROM (SELECT *, skipped > :skipped_per_get * gets OR each_us > :cpu_per_get_us AS is_costly
      FROM (SELECT qsg, group_concat(DISTINCT qmgr) AS qmgr, structure, queue,
                   min(stamp) AS stamp, max(last_stamp) AS last_stamp, min(covers_from) AS began,
                   sum(GET_DEST_SPECIFIC_COUNT + GET_BROWSE_SPECIFIC_COUNT) AS gets,
                   sum(GET_MESSAGES_SKIPPED_COUNT) AS skipped,
                   sum(GET_CT_US) AS cpu_us, sum(GET_ET_US) AS elapsed_us,
                   sum(GET_CT_US) / sum(GET_COUNT) AS each_us
            FROM selected_queues
            WHERE "INDEX" = 'None' AND GET_COUNT > 0
              AND GET_DEST_SPECIFIC_COUNT + GET_BROWSE_SPECIFIC_COUNT > 0
            GROUP BY period, qsg, structure, queue, iif(structure <> '' AND qsg <> '', '', qmgr)))
WHERE (gets + skipped >= :min_work OR cpu_us >= 1000 * :min_cpu_ms
       OR elapsed_us >= 1000 * :min_elapsed_ms)
  AND (NOT matches(queue, :except) OR (queue LIKE 'SYSTEM.%' AND is_costly));
