-- What tasks did and what it cost, by queue and by application.
--
-- A commit has no queue, so by queue its figures stand in a row with none. With a filter on queues,
-- such rows are left out. Other rows then have the calls on those queues, and the commits and waits
-- of the tasks that made them.
--
-- A count of messages or commits below zero cannot be true, so it is left out, with its calls.
--
-- Every CPU field of the task and queue records is counted once. Real records show that the SRB
-- time of MQCTL is not part of the call's own time. The same is assumed of topic time, which no
-- real record held.
--
-- usual  Of several measures with one name, this source's is taken.
SELECT
  -- key The queue's INDXTYPE.
  "INDEX" AS index_type,
  -- key 1 for a task that made gets on the queue.
  CASE WHEN GET_COUNT > 0 AND TOTAL_VALID_GETS >= 0 THEN 1 ELSE 0 END AS is_getter,
  -- key 1 for a task that put messages on the queue.
  CASE WHEN TOTAL_VALID_PUTS > 0 THEN 1 ELSE 0 END AS is_putter,
  -- key On a cluster transmission queue, the channel that has its own messages there; else empty.
  iif(queue LIKE 'SYSTEM.CLUSTER.TRANSMIT.%', application, '') AS cluster_reader,
  -- key 1 for a shared queue.
  CASE WHEN structure <> '' THEN 1 ELSE 0 END AS is_shared,
  -- key 1 for a task that asked for a particular message on the queue.
  CASE WHEN GET_DEST_SPECIFIC_COUNT + GET_BROWSE_SPECIFIC_COUNT > 0 THEN 1 ELSE 0 END AS is_matcher,
  -- max label: The queue's INDXTYPE.
  index_type AS any_index_type,
  -- max label: An alias, remote or model name that led to the queue: the last in alphabetical
  --     order.
  nullif(OPEN_NAME, BASE_NAME) AS opened_as,

  -- sum volume: MQGET calls, with or without a message.
  CASE WHEN TOTAL_VALID_GETS < 0 THEN 0 ELSE GET_COUNT END AS gets,
  -- sum volume: Gets that returned a message.
  CASE WHEN TOTAL_VALID_GETS < 0 THEN 0 ELSE TOTAL_VALID_GETS END AS valid_gets,
  -- sum volume: Gets that returned no message.
  gets - valid_gets AS empty_gets,
  -- sum volume: Messages removed by gets.
  coalesce(GET_VALID, valid_gets) AS removed,
  -- sum volume: Destructive gets of the next message.
  GET_DEST_ANY_COUNT AS dest_any_gets,
  -- sum volume: Destructive gets of a particular message.
  GET_DEST_SPECIFIC_COUNT AS dest_specific_gets,
  -- sum volume: Browses of the next message.
  GET_BROWSE_ANY_COUNT AS browse_any_gets,
  -- sum volume: Browses of a particular message.
  GET_BROWSE_SPECIFIC_COUNT AS browse_specific_gets,
  -- sum volume: MQGET calls that browsed, which leave the message on the queue.
  browse_any_gets + browse_specific_gets AS browses,
  -- sum volume: Gets and browses of a particular message.
  dest_specific_gets + browse_specific_gets AS specific_gets,
  -- sum step: Messages browsed, at most.
  min(valid_gets, browses) AS browsed,
  -- sum step: CPU time of the gets of tasks that browsed.
  iif(browses > 0, GET_CT_US, 0) AS browse_cpu_us,
  -- sum step: Messages taken off the queue, at most.
  iif(dest_any_gets + dest_specific_gets = 0 AND browses > 0, 0, valid_gets) AS taken,
  -- sum volume: Tasks that made gets, counted once in each accounting interval.
  CASE WHEN GET_COUNT > 0 THEN ROW_COUNT ELSE 0 END AS getting_tasks,
  -- sum volume: MQPUT and MQPUT1 calls, successful or not.
  CASE WHEN TOTAL_VALID_PUTS < 0 THEN 0 ELSE PUT_COUNT + PUT1_COUNT END AS puts,
  -- sum volume: MQPUT1 calls, which also count as puts, and each of which opens the queue.
  PUT1_COUNT AS put1s,
  -- sum volume: Messages put.
  CASE WHEN TOTAL_VALID_PUTS < 0 THEN 0 ELSE TOTAL_VALID_PUTS END AS valid_puts,
  -- max label: The last day on which a message was put.
  iif(valid_puts > 0, date(placed), NULL) AS last_put,
  -- max label: The last day on which a message was got or browsed.
  iif(valid_gets > 0, date(placed), NULL) AS last_get,
  -- sum volume: Messages put and messages got.
  valid_puts + valid_gets AS messages,
  -- sum volume: MQGET, MQPUT and MQPUT1 calls.
  gets + puts AS message_calls,
  -- sum volume: MQOPEN calls.
  OPEN_COUNT AS opens,
  -- sum volume: MQCLOSE calls.
  CLOSE_COUNT AS closes,
  -- sum step: MQINQ, MQSET and MQCB calls.
  INQ_COUNT + SET_COUNT + coalesce(CALLBACK_COUNT, 0) AS inquiries,
  -- sum volume: MQ calls, commits and backouts included.
  opens + closes + message_calls + inquiries AS calls,
  -- sum step: Tasks that used the queue, counted once in each accounting interval.
  ROW_COUNT AS queue_uses,
  -- distinct level: Applications that did the work.
  application AS applications,

  -- sum volume: Message data put.
  TOTAL_BYTES_PUT AS put_bytes,
  -- sum volume: Message data got.
  TOTAL_BYTES_GET AS get_bytes,
  -- sum volume: Message data put and got.
  put_bytes + get_bytes AS message_bytes,
  -- max level: Largest message put.
  CASE WHEN valid_puts > 0 THEN PUT_MAX_MSG_SIZE END AS max_put_bytes,
  -- sum volume: Persistent messages put.
  PUT_PERSISTENT_COUNT + PUT1_PERSISTENT_COUNT AS persistent_puts,
  -- sum volume: Persistent messages put and got.
  persistent_puts + GET_PERSISTENT_COUNT AS persistent_messages,
  -- sum volume: Log forces made by puts and gets themselves.
  GET_LOGFORCE_COUNT + PUT_LOGFORCE_COUNT + PUT1_LOGFORCE_COUNT AS message_forces,
  -- sum step: Time spent in those log forces.
  GET_LOGFORCE_ET_US + PUT_LOGFORCE_ET_US + PUT1_LOGFORCE_ET_US AS message_force_us,
  -- sum volume: Messages that the queue manager generated for the puts, such as triggers.
  GENERATED_MSGS AS generated_messages,
  -- max level: Greatest queue depth that a task met.
  MAX_DEPTH AS max_depth,
  -- sum failure: Puts that stored no message.
  -- judge of queue bound 1 critical 50 floor 10 per puts calls [ours]
  -- advice Find the reason code in the application's log. The queue may be full (MAXDEPTH) or
  --     inhibited, the message too long, or its page set or structure full or failed.
  -- report call-costs queue
  -- symptom-of page-set-space structure-full smds-shortage
  puts - valid_puts AS failed_puts,
  -- sum failure: Expired messages that gets discarded.
  -- judged-by expired-messages
  GET_MESSAGES_EXPIRED_COUNT AS expired_by_gets,

  -- A time cannot be true if it is over ten years, which is how a negative one reads, or if a
  -- task's mean is well above its longest.
  -- key 1 where the time on the queue cannot be true.
  MAX_TIME_ON_QUEUE_US > 3e14
    OR TOTAL_TIME_ON_QUEUE_US > max(TOTAL_VALID_GETS, coalesce(GET_VALID, 0), _share)
                                * (MAX_TIME_ON_QUEUE_US + 3600e6) AS is_time_suspect,
  -- min step: The lower of a task's counts of messages put and got.
  min(TOTAL_VALID_GETS, TOTAL_VALID_PUTS) AS least_count,
  -- key 1 where that time, or a count of messages, cannot be true.
  is_time_suspect OR least_count < 0 AS is_suspect,
  -- max step: The longest time on the queue that a task's record implies.
  max(MAX_TIME_ON_QUEUE_US,
      TOTAL_TIME_ON_QUEUE_US / max(TOTAL_VALID_GETS, coalesce(GET_VALID, 0), 1)) AS claimed_us,
  -- sum volume: Messages removed whose time on the queue cannot be true.
  iif(is_time_suspect, removed, 0) AS suspect_messages,
  -- sum volume: Messages removed for which MQ recorded no time on the queue.
  iif(TOTAL_TIME_ON_QUEUE_US = 0 AND MAX_TIME_ON_QUEUE_US = 0, removed, 0) AS unrecorded_messages,
  -- sum volume: Messages removed whose time on the queue is known.
  removed - suspect_messages - unrecorded_messages AS timed_messages,
  -- sum volume: Time that the messages got had spent on the queue.
  iif(is_time_suspect OR unrecorded_messages > 0, NULL, TOTAL_TIME_ON_QUEUE_US) AS queued_us,
  -- max level: Longest that a message had been on the queue when it was got.
  iif(is_time_suspect OR unrecorded_messages > 0, NULL, MAX_TIME_ON_QUEUE_US) AS max_queued_us,

  -- sum volume: Opens with a message selector; a long-running task shows one only when it opens.
  SELECT_COUNT AS selector_opens,
  -- max level: Length of the longest message selector.
  SELECT_MAX_LENGTH AS max_selector_bytes,
  -- sum volume: Messages that gets passed over on a private queue.
  GET_MESSAGES_SKIPPED_COUNT AS skipped_messages,
  -- sum volume: Empty pages that gets passed over on a private queue.
  GET_PAGES_SKIPPED_COUNT AS skipped_pages,
  -- sum volume: READLIST calls behind the gets on a shared queue.
  CFCOUNT_GET_READLIST AS readlists,
  -- sum volume: MOVE calls behind the gets; one takes each message.
  CFCOUNT_GET_MOVE AS moves,
  -- sum step: Skipped messages and READLISTs.
  skipped_messages + coalesce(readlists, 0) AS search_steps,
  -- sum volume: Synchronous READLISTs.
  CFSYNC_GET_READLIST AS sync_readlists,
  -- sum volume: Elapsed time of synchronous READLISTs.
  CFSYNC_GET_READLIST_ET AS sync_readlist_us,
  -- sum volume: Asynchronous READLISTs.
  CFASYNC_GET_READLIST AS async_readlists,
  -- sum volume: Elapsed time of asynchronous READLISTs.
  CFASYNC_GET_READLIST_ET AS async_readlist_us,
  -- sum volume: Synchronous MOVEs.
  CFSYNC_GET_MOVE AS sync_moves,
  -- sum volume: Elapsed time of synchronous MOVEs.
  CFSYNC_GET_MOVE_ET AS sync_move_us,
  -- sum volume: Asynchronous MOVEs.
  CFASYNC_GET_MOVE AS async_moves,
  -- sum volume: Elapsed time of asynchronous MOVEs.
  CFASYNC_GET_MOVE_ET AS async_move_us,

  -- sum volume: CPU time of MQGET calls.
  GET_CT_US AS get_cpu_us,
  -- sum volume: CPU time of MQPUT and MQPUT1 calls.
  PUT_CT_US + PUT1_CT_US AS put_cpu_us,
  -- sum volume: CPU time of MQOPEN and MQCLOSE calls.
  OPEN_CT_US + CLOSE_CT_US AS open_cpu_us,
  -- sum volume: CPU time of the opens, closes, gets and puts on the queue.
  open_cpu_us + get_cpu_us + put_cpu_us AS queue_cpu_us,
  -- sum step: CPU time of the other calls themselves.
  INQ_CT_US + SET_CT_US + coalesce(CALLBACK_CT_US, 0) AS other_call_cpu_us,
  -- sum volume: CPU time of other MQ calls, such as MQINQ, MQSUB and MQCTL, and of work on topics
  --     and SRBs.
  other_call_cpu_us + coalesce(TOPICONSRB_OPEN_US + TOPICONSRB_PUT_US + TOPICONSRB_PUT1_US
                               + TOPICONSRB_CLOSE_US, 0) AS other_cpu_us,
  -- sum volume: CPU time inside MQ calls.
  queue_cpu_us + other_cpu_us AS cpu_us,
  -- sum volume: CPU time inside the MQ calls of channels, which adapters make.
  iif(APPL_TYPE = 'CHIN', cpu_us, 0) AS channel_cpu_us,
  -- sum volume: CPU time inside MQ calls, synchronous CF requests included, and work on SRBs and
  --     topics left out.
  queue_cpu_us + other_call_cpu_us AS call_cpu_us,

  -- sum volume: Elapsed time inside MQ calls.
  OPEN_ET_US + CLOSE_ET_US + GET_ET_US + PUT_ET_US + PUT1_ET_US + INQ_ET_US + SET_ET_US
    + coalesce(CALLBACK_ET_US, 0) AS elapsed_us,
  -- sum step: Elapsed time of MQGET calls.
  GET_ET_US AS get_us,
  -- sum step: Time that MQPUT and MQPUT1 calls waited.
  PUT_ET_US + PUT1_ET_US - put_cpu_us AS put_wait_us,
  -- sum step: Time that MQOPEN calls waited.
  OPEN_ET_US - OPEN_CT_US AS open_wait_us,
  -- sum step: Time that MQCLOSE calls waited.
  CLOSE_ET_US - CLOSE_CT_US AS close_wait_us,
  -- sum volume: Time that opens waited for a lock, or were otherwise suspended.
  max(coalesce(OPEN_SUSPEND_TIME_US, 0), coalesce(CFSYNC_OPEN_LOCK_ET + CFASYNC_OPEN_LOCK_ET, 0))
    AS open_lock_us,
  -- sum step: Time that MQGET calls waited for the log or a page set.
  GET_PAGESET_ET_US + coalesce(GET_LOGFORCE_ET_US, 0) AS get_io_us,
  -- sum step: The rest of their wait, which may be for a message.
  GET_ET_US - get_cpu_us - get_io_us AS message_wait_us,
  -- sum step: The part of that for which they were not suspended.
  GET_ET_US - get_cpu_us - max(get_io_us, GET_SUSPEND_ET_US) AS get_delay_us,
  -- sum step: CPU time of MQINQ, MQSET and MQCB calls.
  other_call_cpu_us AS inquiry_cpu_us,
  -- sum step: Their elapsed time.
  INQ_ET_US + SET_ET_US + coalesce(CALLBACK_ET_US, 0) AS inquiry_us,
  -- sum step: Time for which tasks were suspended.
  GET_SUSPEND_ET_US + PUT_SUSPEND_ET_US + PUT1_SUSPEND_ET_US
    + coalesce(OPEN_SUSPEND_TIME_US + CLOSE_SUSPEND_TIME_US, 0) AS suspend_us,
  -- sum volume: Page set I/Os that gets and puts waited for.
  GET_PAGESET_COUNT + PUT_PAGESET_ACCESS_COUNT + PUT1_PAGESET_ACCESS_COUNT AS pageset_ios,
  -- sum volume: Time that gets and puts waited for page set I/O.
  GET_PAGESET_ET_US + PUT_PAGESET_ACCESS_ET_US + PUT1_PAGESET_ACCESS_ET_US AS pageset_io_us
FROM selected_queues;

SELECT
  -- sum volume: Commits.
  CASE WHEN COMMIT_COUNT < 0 OR BACKOUT_COUNT < 0 THEN 0 ELSE COMMIT_COUNT END AS commits,
  -- sum volume: Prepares: the first phase of a two-phase commit.
  PREPARE_COUNT AS prepares,
  -- sum step: Elapsed time of prepares.
  coalesce(PREPARE_ET_US, 0) AS prepare_us,
  -- sum volume: Elapsed time of commits.
  COMMIT_ET_US AS commit_us,
  -- sum volume: Backouts.
  CASE WHEN COMMIT_COUNT < 0 OR BACKOUT_COUNT < 0 THEN 0 ELSE BACKOUT_COUNT END AS backouts,
  -- sum step: CPU time of backouts.
  BACKOUT_CT_US AS backout_cpu_us,
  -- sum volume: Elapsed time of backouts.
  BACKOUT_ET_US AS backout_us,
  -- sum volume: Tasks that ended.
  TASK_ENDED AS ended_tasks,
  -- sum step: Tasks of channels that ended.
  iif(APPL_TYPE = 'CHIN', TASK_ENDED, 0) AS channel_ends,
  -- sum volume: Data written to the log.
  JOURNAL_WRITE_BYTES AS logged_bytes,
  -- sum volume: Times that tasks waited for the log to reach disk.
  JOURNAL_FORCED_WRITE_COUNT AS log_forces,
  -- sum volume: Time spent waiting for the log to reach disk.
  JOURNAL_FORCED_WRITE_ET_US AS log_force_us,
  -- sum volume: CPU time of prepares, commits and backouts.
  COMMIT_CT_US + BACKOUT_CT_US + coalesce(PREPARE_CT_US, 0) AS commit_cpu_us,
  -- sum step: MQSUB, MQSUBRQ, MQSTAT and other calls that have no queue.
  OTHER_MQI_COUNT + coalesce(SUBSCRIBE_COUNT + SUBREQ_COUNT + MQSTAT_COUNT, 0) AS queueless_calls,
  -- sum step: Their elapsed time.
  OTHER_MQI_ET_US + coalesce(SUBSCRIBE_ET_US + SUBREQ_ET_US + MQSTAT_ET_US, 0) AS queueless_us,
  coalesce(MQCTL_ET_US - MQCTL_CT_US, 0) AS message_wait_us,
  -- sum step: Time that tasks waited for shared message data sets.
  SMDS_IO_WAIT_TIME_US AS smds_io_us,
  -- sum step: Time that tasks waited for Db2.
  DB2_ELAPSE_THREAD_US AS db2_call_us,
  -- sum step: Elapsed time of CF requests.
  CF_STE_ELAPSED_US + CF_STM_ELAPSED_US AS cf_call_us,
  application AS applications,
  commits + backouts + OTHER_MQI_COUNT + coalesce(prepares, 0)
    + coalesce(SUBSCRIBE_COUNT + SUBREQ_COUNT + MQCTL_COUNT + MQSTAT_COUNT, 0) AS calls,
  OTHER_MQI_CT_US + coalesce(SUBSCRIBE_CT_US + SUBREQ_CT_US + MQCTL_CT_US + MQSTAT_CT_US, 0)
    AS other_call_cpu_us,
  other_call_cpu_us + coalesce(MQCTL_CPU_US + TOPIC_CT_US, 0) AS other_cpu_us,
  commit_cpu_us + other_cpu_us AS cpu_us,
  iif(APPL_TYPE = 'CHIN', cpu_us, 0) AS channel_cpu_us,
  commit_cpu_us + other_call_cpu_us AS call_cpu_us,
  commit_us + backout_us + OTHER_MQI_ET_US + coalesce(PREPARE_ET_US, 0)
    + coalesce(SUBSCRIBE_ET_US + SUBREQ_ET_US + MQCTL_ET_US + MQSTAT_ET_US, 0) AS elapsed_us,
  TASK_SUSPEND_TIME_US AS suspend_us
FROM selected_queue_tasks;

SELECT
  -- sum volume: The part of the CPU time that went on synchronous CF requests (unit unconfirmed).
  sync_us AS sync_cf_us
FROM selected_queue_cf_calls;

SELECT sync_us AS sync_cf_us FROM selected_task_cf_calls;

SELECT
  -- sum step: Time that tasks waited for latches.
  wait_us AS latch_wait_us
FROM selected_task_latches WHERE wait_us <= possible_us;

SELECT
  -- ratio level: Valid gets as a share of all gets.
  100 * valid_gets / gets AS valid_pct,
  -- ratio level: Persistent messages as a share of the messages put.
  100 * persistent_puts / valid_puts AS persistent_pct,
  -- ratio level: Expired messages that gets discarded, as a share of the messages put.
  100 * expired_by_gets / valid_puts AS expired_by_gets_pct,
  -- ratio level: Mean size of a message put.
  put_bytes / valid_puts AS mean_put_bytes,
  -- ratio level: Mean size of the messages put and got.
  (put_bytes + get_bytes) / messages AS mean_message_bytes,
  -- ratio volume: Messages put and got per second.
  messages / covered_secs AS messages_per_sec,

  -- ratio cost: CPU time per message put or got.
  -- unjudged Each kind of call is judged apart.
  cpu_us / messages AS cpu_per_message_us,
  -- ratio cost: CPU time of the opens, closes, gets and puts, per message put or got.
  -- unjudged Each kind of call is judged apart.
  queue_cpu_us / messages AS queue_cpu_per_message_us,
  -- ratio cost: CPU time of one MQGET call.
  -- unjudged It grows with the size of messages; cpu_per_sized_get_us allows for that.
  get_cpu_us / gets AS cpu_per_get_us,
  -- ratio cost: CPU time of all MQGET calls, per message returned.
  -- unjudged It grows with the size of messages; cpu_per_sized_get_us allows for that.
  get_cpu_us / valid_gets AS cpu_per_valid_get_us,
  -- ratio cost: CPU time of one MQPUT or MQPUT1 call.
  -- unjudged It grows with the size of messages; cpu_per_sized_put_us allows for that.
  put_cpu_us / puts AS cpu_per_put_us,
  -- ratio cost: Mean elapsed time of an MQ call.
  -- unjudged Each kind of call is judged apart.
  elapsed_us / calls AS mean_call_us,
  -- ratio cost: Mean time of a commit.
  -- judge of application bound 50000 least 5000 [ours]
  -- advice A commit of persistent messages waits for the log: see log-latency. One on a shared
  --     queue waits for the CF too.
  -- report commits application
  -- symptom-of slow-log-writes log-task-busy log-buffer-waits mean_single_page_us
  --     mean_multiple_page_us mean_single_entry_us mean_multiple_entry_us
  commit_us / commits AS mean_commit_us,
  -- ratio cost: Mean time of the first phase of a two-phase commit.
  -- judge likewise bound 50000 least 5000 [ours]
  prepare_us / prepares AS mean_prepare_us,
  -- ratio cost: Mean time of a message on the queue.
  -- judge of queue bound 120e6 least 5e6 flowing [ours]
  -- advice Its consumers run but fall behind. Add more, or find what slows them. If messages are
  --     meant to wait there, raise the bound for this queue.
  -- report time-on-queue queue
  -- symptom-of queue-backlog channel-retrying mean_network_us mean_exit_us
  queued_us / timed_messages AS mean_queued_us,
  -- formula step: Puts, with a large message counted once for each 32 KB.
  max(puts, put_bytes / 32768) AS sized_puts,
  -- formula step: Gets, likewise.
  max(gets, get_bytes / 32768) AS sized_gets,
  -- ratio cost: CPU time of a put, or of 32 KB of a large one.
  -- judge of queue bound 1000 least 100 [ours]
  -- advice Look for triggers, many subscribers, a streaming queue, message properties or AMS.
  -- report call-costs queue
  -- symptom-of unusual-cost mean_single_entry_us mean_multiple_entry_us
  put_cpu_us / sized_puts AS cpu_per_sized_put_us,
  -- ratio cost: CPU time of a get, or of 32 KB of a large one.
  -- judge likewise bound 1000 least 100 [ours]
  -- advice Look in index-candidates for a search. Else look for data conversion, expired messages
  --     or AMS.
  -- symptom-of readlist-scrolling scanning-gets unindexed-gets repeated-browsing readlist-nearing
  --     costlier-gets unusual-cost expired-messages mean_single_entry_us mean_multiple_entry_us
  get_cpu_us / sized_gets AS cpu_per_sized_get_us,
  -- ratio cost: CPU time of an MQOPEN with its MQCLOSE.
  -- judge of queue bound 3000 least 300 [ours]
  -- advice Keep the queue open. A shared queue's first open and last close on a member use the CF.
  -- report call-costs queue
  -- detail open_lock_us
  open_cpu_us / opens AS cpu_per_open_us,
  -- ratio cost: CPU time of an MQINQ, MQSET or MQCB.
  -- judge likewise bound 2000 least 200 [ours]
  -- advice Make fewer such calls. On a shared queue they use the CF, and MQSET uses Db2.
  inquiry_cpu_us / inquiries AS cpu_per_inquiry_us,
  -- formula step: Commits and backouts.
  commits + backouts AS units_of_work,
  -- ratio cost: CPU time of a commit or backout.
  -- judge of application bound 10000 least 300 [ours]
  -- advice Look for very large units of work, and for many triggers or waiting getters.
  -- report application-cost application
  -- symptom-of backouts mean_single_entry_us mean_multiple_entry_us
  commit_cpu_us / units_of_work AS cpu_per_commit_us,
  -- ratio cost: Wait in a put, or for 32 KB of a large one.
  -- judge of queue bound 50000 least 5000 [ours]
  -- advice The elapsed-time report shows what the calls wait for.
  -- report call-costs queue
  -- symptom-of outside-syncpoint unusual-wait slow-log-writes log-task-busy log-buffer-waits
  --     mean_single_page_us mean_multiple_page_us mean_single_entry_us mean_multiple_entry_us
  --     pool-exhausted pool-sync-writes smds-shortage mean_read_us mean_write_us mean_sync_write_us
  put_wait_us / sized_puts AS mean_put_wait_us,
  -- Long delays beside empty gets are taken for waits for a message.
  -- formula step: Time that MQGET calls waited, other than for a message.
  get_io_us + iif(empty_gets > 0 AND get_delay_us > 50000 * gets, 0, max(get_delay_us, 0))
    AS get_wait_us,
  -- ratio cost: Wait in a get, or for 32 KB of a large one.
  -- judge likewise bound 50000 least 5000 [ours]
  -- symptom-of readlist-scrolling scanning-gets unindexed-gets repeated-browsing outside-syncpoint
  --     unusual-wait pool-deferred-writes slow-log-writes log-task-busy log-buffer-waits
  --     mean_single_page_us mean_multiple_page_us mean_single_entry_us mean_multiple_entry_us
  --     pool-exhausted pool-sync-writes smds-shortage mean_read_us mean_write_us mean_sync_write_us
  get_wait_us / sized_gets AS mean_get_wait_us,
  -- ratio cost: Wait in an MQOPEN.
  -- judge of queue bound 100000 least 5000 [ours]
  -- advice Keep the queue open. The first open of a shared queue waits for a lock that all members
  --     share, and for Db2. That of a cluster queue may wait 10 s for the repository.
  -- report call-costs queue
  -- symptom-of mean_definition_read_us
  -- detail open_lock_us
  open_wait_us / opens AS mean_open_wait_us,
  -- ratio cost: Wait in an MQCLOSE.
  -- judge likewise bound 100000 least 5000 [ours]
  -- advice Keep the queue open. The last close of a shared queue waits for a lock, and that of a
  --     dynamic queue deletes it.
  close_wait_us / closes AS mean_close_wait_us,
  -- ratio cost: Time of an MQINQ, MQSET or MQCB.
  -- judge likewise bound 100000 least 5000 [ours]
  -- advice Make fewer such calls. MQSET waits for the log and, on a shared queue, for Db2.
  -- symptom-of cpu_per_inquiry_us mean_definition_change_us slow-log-writes log-task-busy
  --     log-buffer-waits mean_single_page_us mean_multiple_page_us
  inquiry_us / inquiries AS mean_inquiry_us,
  -- ratio cost: Time of a backout.
  -- judge of application bound 1e6 least 10000 [ours]
  -- advice Commit more often, so that a backout has less to undo and to read from the log.
  -- report application-cost application
  -- symptom-of backouts active-log-reads archive-log-reads slow-log-writes log-task-busy
  --     log-buffer-waits mean_single_page_us mean_multiple_page_us
  backout_us / backouts AS mean_backout_us,
  -- ratio cost: Time of an MQSUB or another call that has no queue.
  -- judge likewise bound 100000 least 5000 [ours]
  -- advice Keep subscriptions rather than make them anew; a durable one is logged.
  -- symptom-of slow-log-writes log-task-busy log-buffer-waits mean_single_page_us
  --     mean_multiple_page_us
  queueless_us / queueless_calls AS mean_queueless_us,
  -- ratio cost: READLISTs for each MQGET.
  -- judged-by readlist-scrolling
  readlists / gets AS readlists_per_get,
  -- ratio cost: READLISTs for each message taken; empty if none was.
  -- judged-by readlist-scrolling
  readlists / moves AS readlists_per_move,
  -- A browse returns a message with no MOVE.
  -- formula step: Messages that gets on a shared queue returned.
  max(moves, valid_gets) AS found_messages,
  -- formula step: READLISTs for each of those, or all of them if there was none.
  1.0 * readlists / max(found_messages, 1) AS readlists_per_message,
  -- ratio cost: Skipped messages, or READLISTs, for each get.
  -- judged-by scanning-gets
  search_steps / gets AS steps_per_get,
  -- ratio cost: Log forces by puts and gets, per persistent message.
  -- judged-by outside-syncpoint
  message_forces / persistent_messages AS forces_per_message,
  -- ratio cost: MQOPEN and MQPUT1 calls per message.
  -- judged-by connection-churn
  (opens + put1s) / messages AS opens_per_message,
  -- ratio cost: Tasks that ended, per message; near 1, each message has a task of its own.
  -- judged-by connection-churn
  ended_tasks / messages AS ended_tasks_per_message,
  -- ratio level: Messages put and got per commit.
  messages / commits AS messages_per_commit,
  -- ratio level: Share of the CPU time on the queue that is in MQOPEN and MQCLOSE.
  100 * open_cpu_us / queue_cpu_us AS open_cpu_pct,
  -- formula level: Tasks that opened the queue, at most.
  -- decimals 2
  min(queue_uses, opens + put1s) AS opening_tasks,
  -- ratio cost: Tasks that opened the queue, per message.
  -- judged-by connection-churn
  opening_tasks / messages AS tasks_per_message,

  -- A channel's task ends with one or two backouts that undo nothing.
  -- formula volume: Backouts that are put down to the end of a channel's task.
  min(backouts, 2 * channel_ends) AS routine_backouts,
  -- formula level: Backouts as a share of commits and backouts, without the routine ones.
  CASE WHEN backouts > routine_backouts
       THEN 100.0 * (backouts - routine_backouts) / (commits + backouts - routine_backouts)
       WHEN commits + backouts > 0 THEN 0 END AS backout_pct,

  -- share level: The row's share of the selected CPU time on its queue manager.
  -- within qsg qmgr
  cpu_us AS cpu_share_pct,
  -- share level: The row's share of the messages put on the queue.
  -- within qsg any_owner queue
  valid_puts AS put_share_pct,
  -- share level: The row's share of the messages got from the queue.
  -- within qsg any_owner queue
  valid_gets AS get_share_pct,
  -- share level: The row's share of the message data in its pool or structure.
  -- within qsg qmgr structure pool
  message_bytes AS byte_share_pct,
  -- share level: The row's share of the gets and puts in its pool or structure.
  -- within qsg qmgr structure pool
  message_calls AS call_share_pct,
  -- share level: The row's share of the page set I/Os in its pool.
  -- within qsg qmgr structure pool
  pageset_ios AS io_share_pct,

  -- MQ's timers overlap, and also time waits outside any call. So each wait is added to those
  -- before it, and cut off where that would pass the time that is not CPU.
  -- formula volume: Elapsed time inside MQ calls that was not CPU time.
  max(0, elapsed_us - call_cpu_us) AS waited_us,
  -- formula volume: Time inside MQ calls spent waiting for the log to reach disk.
  min(waited_us, log_force_us) AS log_wait_us,
  -- formula volume: Time spent waiting for page set I/O.
  min(waited_us - log_wait_us, pageset_io_us) AS pageset_us,
  -- formula volume: Time spent waiting for shared message data set I/O.
  min(waited_us - log_wait_us - pageset_us, coalesce(smds_io_us, 0)) AS smds_us,
  -- formula volume: Time spent waiting for Db2.
  min(waited_us - log_wait_us - pageset_us - smds_us, db2_call_us) AS db2_us,
  -- formula volume: Time spent waiting for latches.
  min(waited_us - log_wait_us - pageset_us - smds_us - db2_us, latch_wait_us) AS latch_us,
  -- formula volume: Time spent waiting for asynchronous CF requests.
  min(waited_us - log_wait_us - pageset_us - smds_us - db2_us - latch_us,
      max(0, cf_call_us - sync_cf_us)) AS cf_us,
  -- formula step: The waits that have a name.
  log_wait_us + pageset_us + smds_us + db2_us + latch_us + cf_us AS named_waits_us,
  -- formula volume: Time for which tasks were suspended, beyond the named waits.
  max(0, min(waited_us, suspend_us) - named_waits_us) AS other_suspend_us,
  -- formula volume: Elapsed time that is neither CPU time nor a recorded wait.
  waited_us - named_waits_us - other_suspend_us AS unexplained_us,
  -- formula level: Length of the main wait.
  max(log_wait_us, pageset_us, smds_us, db2_us, latch_us, cf_us, other_suspend_us, unexplained_us)
    AS main_wait_us,
  -- formula label: The largest part of the elapsed time other than CPU.
  CASE main_wait_us WHEN 0 THEN NULL WHEN log_wait_us THEN 'log force'
       WHEN pageset_us THEN 'page set' WHEN smds_us THEN 'SMDS' WHEN db2_us THEN 'Db2'
       WHEN latch_us THEN 'latch' WHEN cf_us THEN 'CF' WHEN other_suspend_us THEN 'other suspend'
       ELSE 'unexplained' END AS main_wait,
  -- ratio level: The largest wait as a share of the elapsed time.
  100 * main_wait_us / elapsed_us AS main_wait_pct,
  -- ratio level: CPU time as a share of the elapsed time.
  100 * call_cpu_us / elapsed_us AS cpu_pct
FROM totals;
