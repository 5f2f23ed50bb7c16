-- Each queue's depth and traffic, by queue statistics.
--
-- A partial record has a false age of zero. Its depth is a false zero too if the queue is shared,
-- and in the first release with queue statistics, which counts no handles.
SELECT
  -- key Whether the queue is shared or private.
  lower(QUEUE_DISP) AS disposition,
  -- key 1 where the records give the queue's depth.
  RECORD = 'FULL' OR (QUEUE_DISP = 'PRIVATE' AND INPUT_HANDLES IS NOT NULL) AS is_depth_known,
  -- key When the last interval of the records began, in UTC.
  LAST_INTERVAL AS sampled_at,
  -- max level: Greatest depth that the queue is known to have reached.
  -- limit typed
  -- resource queue depth, messages, queue
  -- judge of queue bound 80 critical 95 [ours]
  -- advice Puts fail once it is full. Check that its consumers keep up, or raise MAXDEPTH if its
  --     page set or structure has the room.
  -- report queue-depth queue
  -- symptom-of running-out queue-backlog
  iif(is_depth_known, max(CURRENT_DEPTH, coalesce(QUEUE_DEPTH_HIGH_WATER, 0)), NULL) AS max_depth,
  -- min level: Least depth of any one queue; above 0, it never drained.
  iif(is_depth_known, LOWEST_DEPTH, NULL) AS lowest_depth,
  -- max level: Greatest age of the oldest message at the end of an interval.
  iif(RECORD = 'FULL' AND MAX_AGE >= 0, MAX_AGE, NULL) AS max_age_secs,
  -- sum failure: Records in which the queue could not be read.
  -- unjudged A member that has not connected to the structure writes them too. A structure that
  --     fails shows in failed puts and gets.
  iif(RECORD = 'PARTIAL', ROW_COUNT, 0) AS partial_records,

  -- These add up queues, and hold only for one member at one sampled_at.
  -- sum step: Messages at the end of the last interval.
  iif(is_depth_known, LAST_DEPTH, NULL) AS held,
  -- sum step: Messages at the end of the first interval, if there were several.
  iif(is_depth_known AND ROW_COUNT > 1, FIRST_DEPTH, NULL) AS held_first,
  -- sum step: Most messages at the end of an interval.
  iif(is_depth_known, CURRENT_DEPTH, NULL) AS held_most,
  -- sum step: Handles open for getting at the end of the period.
  LAST_INPUT_HANDLES AS input_handles,
  -- sum step: Handles open for putting at the end of the period.
  LAST_OUTPUT_HANDLES AS output_handles,

  -- sum volume: Messages put.
  PUT + PUT1 AS valid_puts,
  -- sum volume: Messages removed by gets.
  GET AS removed,
  -- sum level: Messages put less messages removed by gets.
  valid_puts - removed AS net_puts,
  -- sum volume: Messages browsed.
  BROWSE AS browsed,
  -- sum volume: Message data put.
  PUT_BYTES + PUT1_BYTES AS put_bytes,
  -- sum volume: Message data removed by gets.
  GET_BYTES AS removed_bytes,
  -- sum volume: Gets and browses that found no message, at once or after a wait.
  GET_FAIL_NO_MSG + GET_WAIT_FAIL + BROWSE_FAIL_NO_MSG + BROWSE_WAIT_FAIL AS empty_gets,
  -- sum volume: Waiting gets that were woken to look again.
  GET_WAIT_RETRY AS wait_retries,

  -- sum failure: Puts that failed, as on a full or inhibited queue.
  -- judge of queue bound 1 critical 50 floor 10 per puts calls [ours]
  -- advice Find the reason code in the application's log. The queue may be full (MAXDEPTH) or
  --     inhibited, the message too long, or its page set or structure full or failed.
  -- report queue-flow queue
  -- symptom-of page-set-space structure-full smds-shortage
  PUT_FAIL + PUT1_FAIL AS failed_puts,
  -- sum volume: MQPUT and MQPUT1 calls, successful or not.
  valid_puts + failed_puts AS puts,
  -- Whether MQ's count of failed gets includes those of the other kinds is unconfirmed.
  -- sum failure: Gets and browses that failed, other than for lack of a message or of room for it.
  -- judge likewise bound 1 critical 50 floor 10 per tried_gets calls [ours]
  -- advice Find the reason code in the application's log. The queue may be inhibited, its structure
  --     failed, or its INDXTYPE wrong for the gets.
  max(0, GET_FAIL + BROWSE_FAIL - empty_gets - GET_FAIL_TRUNC - BROWSE_FAIL_TRUNC) AS failed_gets,
  -- sum step: Gets and browses that met a message or failed.
  removed + browsed + failed_gets + GET_FAIL_TRUNC AS tried_gets,
  -- sum failure: Gets whose buffer was too small.
  -- judge of queue bound 25 floor 1000 per tried_gets calls [ours]
  -- advice Each such message is got twice. Start with a buffer that holds the usual message.
  -- report queue-flow queue
  GET_FAIL_TRUNC AS truncated_gets,
  -- sum failure: Expired messages discarded.
  -- judged-by expired-messages
  EXPIRED AS expired,
  -- sum failure: Gets undone by a backout.
  -- judge of queue bound 5 floor 100 per removed [ours]
  -- advice Look for a message that fails every time it is read. Set BOTHRESH and BOQNAME on the
  --     queue, and have the application act on them.
  -- report queue-flow queue
  -- symptom-of backouts channel-retrying
  ROLLBACK_GET AS backed_out_gets,
  -- sum failure: Puts undone by a backout.
  -- judge likewise bound 5 floor 100 per valid_puts [ours]
  -- advice Find in the putting application's log why its units of work fail.
  -- symptom-of backouts backed_out_gets
  ROLLBACK_PUT AS backed_out_puts,
  -- sum failure: Failed puts, truncated gets, expired messages and backed-out gets, added up.
  -- unjudged Each of its parts is judged apart.
  failed_puts + truncated_gets + expired + backed_out_gets AS failures,

  -- sum step: The recent time on the queue, times the messages removed.
  QUEUED_TOTAL_US AS sampled_us,
  -- sum step: Messages removed in the intervals that have such a time.
  QUEUED_TIMED_GETS AS sampled_messages,

  -- The first releases with queue statistics count no traffic. Summaries that are older than
  -- LAST_PUT_DAY have only the traffic.
  -- max label: The last day on which a message is known to have been put.
  nullif(max(coalesce(LAST_PUT_DAY, ''), iif(valid_puts > 0, date(placed), '')), '') AS last_put,
  -- max label: The last day on which a message is known to have been got or browsed.
  nullif(max(coalesce(LAST_GET_DAY, ''), iif(GET + BROWSE > 0, date(placed), '')), '') AS last_get,
  -- last step: Messages on the queue in the last record.
  held AS final_depth,
  -- last step: Handles open for getting or putting in the last record.
  input_handles + output_handles AS final_handles
FROM selected_qqst;

SELECT
  -- ratio volume: Messages put per second.
  valid_puts / covered_secs AS valid_puts_per_sec,
  -- ratio volume: Messages removed by gets per second.
  removed / covered_secs AS removed_per_sec,
  -- ratio cost: Mean time on the queue, judged by the last few messages of each interval. It needs
  --     MONQ.
  -- judge of queue bound 120e6 least 5e6 flowing [ours]
  -- advice Its consumers run but fall behind. Add more, or find what slows them. If messages are
  --     meant to wait there, raise the bound for this queue.
  -- report queue-flow queue
  -- symptom-of queue-backlog channel-retrying mean_network_us mean_exit_us
  sampled_us / sampled_messages AS sampled_queued_us
FROM totals;
