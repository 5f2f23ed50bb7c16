-- Gets scroll through a shared queue to find each message.
--
-- A get from an empty queue makes one READLIST and no MOVE, so mere polling raises the ratio too;
-- min_per_get tells the two apart. A browse returns a message with no MOVE, so valid gets count
-- where they outnumber MOVEs. With no message at all, the READLISTs are set against one. No
-- figure is published for gets by index, so they are held to the one for selectors.
--
-- severity   warning, critical
-- threshold  per_move 3 READLIST calls for each message taken; more trips it. [WSC blog, for
--            healthy gets by selector in one case]
-- threshold  critical_per_move 100 More is critical. [ours]
-- threshold  min_per_get 1.2 Fewest READLISTs for each MQGET. [ours]
-- threshold  min_readlists 1000 Fewest READLISTs in a quarter of an hour. [ours]
-- threshold  min_cpu_ms 100 CPU time of the gets that passes that floor too. [ours]
-- threshold  min_elapsed_ms 1000 Elapsed time of the gets that passes it too. [ours]
-- by         15m
-- needs      SELECT 1 FROM selected_queues WHERE structure <> '' AND GET_COUNT > 0 AND
--            CFCOUNT_GET_READLIST IS NOT NULL
-- empty      No task record shows a get from a shared queue
-- wastes     gets
-- report     cf-gets queue --per qsg --by 15m
-- next       slowest-tasks queue application
-- blame      READLISTs: CFCOUNT_GET_READLIST
-- plot       readlists_per_move per_move
-- advice     The usual cause is a message selector, whose cost grows with depth. Now: remove the
--            messages that nobody will collect, set EXPRYINT on every member, and bring the
--            messages' expiry close to the get's wait. Later: match on CorrelId or MsgId instead.
--            Set INDXTYPE to suit first, or those gets fail with reason 2207 or 2206. That, like a
--            move to another structure, needs the queue empty and closed.
SELECT qsg, qmgr, structure, queue, queue AS object, stamp, last_stamp, began,
       iif(per_move > :critical_per_move, 'critical', 'warning') AS severity,
       readlists AS size,
       printf('%,d READLISTs for %s (%s each) to take %s', readlists, counted(gets, 'get'),
              figure(1.0 * readlists / gets), counted(messages, 'message'))
         || iif(messages > 0, printf(' (%s each)', figure(per_move)), '')
         || iif(depth > 0, printf(', at a depth of up to %,d', depth), '') AS evidence
FROM (SELECT qsg, group_concat(DISTINCT qmgr) AS qmgr, structure, queue,
             min(stamp) AS stamp, max(last_stamp) AS last_stamp, min(covers_from) AS began,
             sum(GET_COUNT) AS gets, sum(CFCOUNT_GET_READLIST) AS readlists,
             sum(GET_CT_US) AS cpu_us, sum(GET_ET_US) AS elapsed_us,
             max(sum(CFCOUNT_GET_MOVE), sum(TOTAL_VALID_GETS)) AS messages, max(MAX_DEPTH) AS depth,
             1.0 * sum(CFCOUNT_GET_READLIST) / max(sum(CFCOUNT_GET_MOVE), sum(TOTAL_VALID_GETS), 1)
               AS per_move
      FROM selected_queues
      WHERE structure <> '' AND GET_COUNT > 0 AND TOTAL_VALID_GETS >= 0
      GROUP BY period, qsg, structure, queue, iif(structure <> '' AND qsg <> '', '', qmgr))
WHERE (readlists >= :min_readlists OR cpu_us >= 1000 * :min_cpu_ms
       OR elapsed_us >= 1000 * :min_elapsed_ms)
  AND readlists >= :min_per_get * gets
  AND per_move > min(:per_move, :critical_per_move);
