-- The log. Volumes are for one copy.
SELECT
  -- sum step: Pages written to one copy of the log, rewritten ones included.
  IO_CI_1_1 + IO_CI_1_2 AS written_pages,
  -- sum volume: Data written to one copy of the log, rewritten pages included.
  -- decimals 3
  written_pages / 256.0 AS written_mb,
  -- max level: Most megabytes per second written to one log in any interval of 15 s or more.
  -- decimals 3
  PEAK_LOG_MB_PER_SEC AS peak_mb_per_sec,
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
  -- max level: Largest share of any interval of 15 s or more that the log task was not idle.
  -- limit 100
  -- resource log task, % busy
  -- judged-by log-task-busy
  PEAK_LOG_BUSY_PCT AS peak_busy_pct,
  -- sum step: Time that the log task was busy.
  LOG_BUSY_US AS busy_us,
  -- sum step: Length of the intervals that record that time.
  LOG_TIMED_US AS timed_us,
  -- sum volume: Checkpoints caused by LOGLOAD and, from MQ 9, by log switches.
  CHECKPOINTS AS checkpoints,

  -- sum failure: Waits because every log buffer was full.
  -- judged-by log-buffer-waits
  UNAVAILABLE_BUFFER_COUNT AS buffer_waits,
  -- sum failure: Times that a log buffer had to be paged in, because real storage was short.
  -- judge called log bound 0 floor 100 [ours]
  -- advice Give the LPAR more real storage, or lower OUTBUFF.
  -- report log
  LOG_WRITE_BUFFER_PAGED AS paged_buffers,
  -- sum failure: Compressed log records that could not be expanded.
  -- judge likewise bound 0 [ours]
  -- advice The log may be damaged, so recovery is at risk. Read the CSQJ messages in the job log,
  --     and take them to IBM.
  DECOMP_FAIL AS failed_expansions,
  -- sum volume: Log reads met from the buffers, as for short backouts.
  LOG_READ_OUTPUT_BUFFER AS buffer_reads,
  -- sum volume: Log reads from the active log.
  LOG_READ_ACTIVE_LOG AS active_reads,
  -- sum failure: Log reads from an archive.
  -- judged-by archive-log-reads
  LOG_READ_ARCHIVE_LOG AS archive_reads,
  -- sum failure: Log reads that waited for a tape that another task had.
  -- judged-by archive-log-reads
  TAPE_CONTENTION_DELAYS AS tape_delays,
  -- sum failure: Log reads that waited for a tape unit or another resource.
  -- judge likewise bound 0 [ours]
  -- advice Raise MAXRTU, and keep enough active log for the longest unit of work.
  -- symptom-of archive-log-reads
  READ_DELAYED AS delayed_reads
FROM selected_qjst;

SELECT
  -- ratio volume: Megabytes written to one copy of the log per second.
  -- decimals 3
  written_mb / covered_secs AS mb_per_sec,
  -- ratio level: Share of the time that the log task was not idle.
  100 * busy_us / timed_us AS busy_pct,
  -- ratio volume: Checkpoints per hour.
  3600 * checkpoints / covered_secs AS checkpoints_per_hour
FROM totals;
