-- Each queue's depth and traffic, by queue statistics.
SELECT
  -- max level: Greatest depth that the queue is known to have reached.
  -- limit typed
  -- resource queue depth, messages, queue
  max(CURRENT_DEPTH, coalesce(QUEUE_DEPTH_HIGH_WATER, 0)) AS max_depth,
  -- The first releases with queue statistics count no traffic. Summaries that are older than
  -- LAST_PUT_DAY have only the traffic.
  -- max label: The last day on which a message is known to have been put.
  nullif(max(coalesce(LAST_PUT_DAY, ''), iif(PUT + PUT1 > 0, date(placed), '')), '') AS last_put,
  -- max label: The last day on which a message is known to have been got or browsed.
  nullif(max(coalesce(LAST_GET_DAY, ''), iif(GET + BROWSE > 0, date(placed), '')), '') AS last_get,
  -- last step: Messages on the queue in the last record.
  LAST_DEPTH AS final_depth,
  -- last step: Handles open for getting or putting in the last record.
  LAST_INPUT_HANDLES + LAST_OUTPUT_HANDLES AS final_handles
FROM selected_qqst;
