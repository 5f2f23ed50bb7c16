-- The log. Volumes are for one copy.
SELECT
  -- sum step: Pages written to one copy of the log, rewritten ones included.
  IO_CI_1_1 + IO_CI_1_2 AS written_pages,
  -- sum volume: Space used up in one copy of the active log.
  -- decimals 3
  ACTIVE_LOG_CI / 256.0 AS filled_mb,
  -- max level: Space used up in the active log per hour, in the busiest interval.
  -- decimals 3
  -- resource log rate, MB an hour
  coalesce(PEAK_LOG_FILL_MB_PER_HOUR, iif(secs >= 60, 3600 * filled_mb / secs, NULL))
    AS peak_hourly_fill_mb,
  -- sum volume: Switches to the next active log data set.
  COPY1_NEW_LOGS AS switches,
  -- max level: Largest share of any interval that the log task was not idle.
  -- limit 100
  -- resource log task, % busy
  PEAK_LOG_BUSY_PCT AS peak_busy_pct
FROM selected_qjst;
