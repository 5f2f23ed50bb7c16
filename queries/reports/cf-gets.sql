-- Is a shared queue being scrolled through to find each message?
--
-- A get by selector reads its way down the queue with READLIST calls to the coupling facility, then
-- takes its message with a MOVE, so READLISTs grow with depth. In one published case, selectors on
-- a healthy day made one to three for each MOVE. No figure is published for other gets. Selectors
-- themselves show only in the interval of the MQOPEN, so long-running tasks hide them. The unit of
-- the CF times is unconfirmed; it is taken to be microseconds.
--
-- subject Coupling facility
-- rank    readlists_per_get
-- show    structure gets valid_pct readlists_per_get readlists_per_move max_depth
-- chart   readlists_per_get
-- empty   no task made an MQGET on a shared queue: the queues that were read are all private
-- suggest for who makes a queue's gets: smfq report consumers --queue NAME
SELECT period, qsg, qmgr, any_structure AS structure, queue, any_index_type AS index_type, gets,
       valid_gets, valid_pct, readlists, moves, readlists_per_get, readlists_per_move,
       sync_readlists, sync_readlist_us, async_readlists, async_readlist_us, sync_moves,
       sync_move_us, async_moves, async_move_us, max_depth, selector_opens, max_selector_bytes
FROM work_figures
WHERE is_shared = 1 AND is_getter = 1
ORDER BY readlists_per_get DESC, gets DESC, qsg, qmgr, queue, period;
