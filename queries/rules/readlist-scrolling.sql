-- Gets scroll through a shared queue to find each message.
--
-- A get from an empty queue makes one READLIST and no MOVE, so mere polling raises the ratio too;
-- min_per_get tells the two apart. A browse returns a message with no MOVE, so valid gets count
-- where they outnumber MOVEs. With no message at all, the READLISTs are set against one. No
-- figure is published for gets by index, so they are held to the one for selectors.
--
-- severity   warning, critical
-- adds       up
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
-- blame      READLISTs: readlists
-- plot       readlists_per_move per_move
-- advice     The cost of a selector grows with depth. Now: remove the messages that nobody will
--            collect, set EXPRYINT on every member, and bring the messages' expiry close to the
--            get's wait. Later: match on CorrelId or MsgId instead. Set INDXTYPE to suit first, or
--            those gets fail with reason 2207 or 2206. That, like a move to another structure, needs
--            the queue empty and closed.
WITH selecting AS MATERIALIZED (SELECT * FROM selector_tasks)
SELECT qsg, writers AS qmgr, structure, queue, queue AS object, began, first_seen AS stamp,
       last_seen AS last_stamp, readlists AS size,
       iif(readlists_per_message > :critical_per_move, 'critical', 'warning') AS severity,
       printf('%,d READLISTs for %s (%s each) to take %s', readlists, counted(gets, 'get'),
              figure(readlists_per_get), counted(found_messages, 'message'))
         || iif(found_messages > 0, printf(' (%s each)', figure(readlists_per_message)), '')
         || iif(max_depth > 0, printf(', at a depth of up to %,d', max_depth), '')
         || iif(has_selector, '. The queue was opened with a selector', '') AS evidence,
       CASE WHEN has_selector THEN NULL
            WHEN 2 * specific_gets < gets
              THEN 'Drain the queue, and look for many expired or uncommitted messages. The gets'
                   || ' ask for no particular message. A task that opened the queue before the'
                   || ' records begin may have given a selector.'
            WHEN any_index_type = 'None'
              THEN 'Set INDXTYPE to the field that the gets match on. That needs the queue empty and'
                   || ' closed; until then keep it shallow.'
            ELSE printf('The gets already match on an identifier, with INDXTYPE(%s). Check that this'
                        || ' is the one that they use, and that few messages share a value. Even'
                        || ' then a very deep queue is searched at length, so drain it.',
                        upper(any_index_type))
       END AS advice
FROM (SELECT period, qsg, owner, writers, structure, queue, any_index_type, began, first_seen,
             last_seen, gets, specific_gets, found_messages, max_depth, readlists,
             readlists_per_get, readlists_per_message,
             selector_opens > 0
               OR EXISTS (SELECT 1 FROM selecting
                          WHERE selected_queue = queue AND instr(writers, holder)
                            AND since <= last_seen AND until >= first_seen) AS has_selector
      FROM work_figures
      WHERE structure <> '' AND is_getter AND readlists >= :min_per_get * gets
        AND readlists_per_message > min(:per_move, :critical_per_move)
        AND (readlists >= :min_readlists OR get_cpu_us >= 1000 * :min_cpu_ms
             OR get_us >= 1000 * :min_elapsed_ms));
