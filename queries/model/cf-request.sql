-- The requests to the coupling facility that MQ calls and commits make.
--
-- The unit of the times is unconfirmed; it is taken to be microseconds.
SELECT
  -- key The MQ call: OPEN, CLOSE, GET, PUT or PUT1; or CMIT, or PREP for the first phase of a
  --     two-phase commit.
  verb,
  -- key The CF request, such as READLIST, MOVE or WRITE.
  request,
  -- key 1 for the requests of commits, which have no queue.
  0 AS is_of_commits,
  -- sum volume: CF requests.
  cf_calls,
  -- sum volume: Synchronous CF requests.
  sync_calls,
  -- sum volume: Elapsed time of synchronous CF requests.
  sync_us,
  -- sum volume: Asynchronous CF requests.
  async_calls,
  -- sum volume: Elapsed time of asynchronous CF requests.
  async_us
FROM selected_queue_cf_calls;

SELECT verb, request, 1 AS is_of_commits, cf_calls, sync_calls, sync_us, async_calls, async_us
FROM selected_task_cf_calls;

SELECT
  -- ratio cost: Mean time of a synchronous CF request.
  -- unjudged Its unit is unconfirmed, and the statistics of the structure time the same requests.
  sync_us / sync_calls AS mean_sync_us,
  -- ratio cost: Mean time of an asynchronous CF request.
  -- unjudged Its unit is unconfirmed, and the statistics of the structure time the same requests.
  async_us / async_calls AS mean_async_us,
  -- ratio level: Share of the CF requests that were asynchronous.
  100 * async_calls / (sync_calls + async_calls) AS async_pct
FROM totals;
