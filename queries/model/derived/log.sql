-- What is worked out from each record of the log, so that summaries can keep it.
--
-- The idle time of an idle log can pass the interval's length by some microseconds. No idle time
-- and no writes means that it was not recorded. A maximum counts only in the interval of its own
-- time, and one that passes the interval's total is old.
--
-- tables QJST
-- sum LOG_BUSY_US Time that the log task was busy
-- sum LOG_TIMED_US Length of the intervals that record that time
-- max PEAK_LOG_BUSY_PCT The log task's busiest interval of 15 s or more
-- max PEAK_LOG_MB_PER_SEC The fastest writing to the first copy, in an interval of 15 s or more
-- max PEAK_LOG_FILL_MB_PER_HOUR The fastest filling of the log, in an interval of a minute or more
-- max SLOWEST_WRITE_1_1 The slowest single-page write to copy 1: 16 digits of microseconds, then
--     its log
-- max SLOWEST_WRITE_1_2 The slowest multiple-page write to copy 1: 16 digits of microseconds, then
--     its log
-- max SLOWEST_WRITE_2_1 The slowest single-page write to copy 2: 16 digits of microseconds, then
--     its log
-- max SLOWEST_WRITE_2_2 The slowest multiple-page write to copy 2: 16 digits of microseconds, then
--     its log
SELECT 1.0 * iif(t.WRITER_IDLE_TIME = 0 AND t.LOG_WRITES = 0, NULL,
           max(0, min(t.INTERVAL_US, t.INTERVAL_US - t.WRITER_IDLE_TIME))) AS LOG_BUSY_US,
       iif(t.WRITER_IDLE_TIME IS NULL OR (t.WRITER_IDLE_TIME = 0 AND t.LOG_WRITES = 0), 0.0,
           1.0 * t.INTERVAL_US) AS LOG_TIMED_US,
       100.0 * iif(t.INTERVAL_US < 14.5e6 OR (t.WRITER_IDLE_TIME = 0 AND t.LOG_WRITES = 0), NULL,
           max(0, min(t.INTERVAL_US, t.INTERVAL_US - t.WRITER_IDLE_TIME))) / t.INTERVAL_US
         AS PEAK_LOG_BUSY_PCT,
       iif(t.INTERVAL_US < 14.5e6, NULL,
           (t.IO_CI_1_1 + t.IO_CI_1_2) / 256.0 / (t.INTERVAL_US / 1e6)) AS PEAK_LOG_MB_PER_SEC,
       iif(t.INTERVAL_US >= 59e6, t.ACTIVE_LOG_CI / 256.0 * 3600e6 / t.INTERVAL_US, NULL)
         AS PEAK_LOG_FILL_MB_PER_HOUR,
       iif(t.IO_COUNT_1_1 > 0
           AND (t.IO_MAX_DURATION_1_1_US <= t.IO_TOTAL_TIME_1_1_US OR t.IO_TOTAL_TIME_1_1_US = 0)
           AND NOT coalesce(julianday(t.INTERVAL_START_DATE || ' ' || t.INTERVAL_START_TIME)
                 - t.UTC_OFFSET_MINUTES / 1440.0
                 - julianday(t.IO_MAX_TIME_1_1_DATE || ' ' || t.IO_MAX_TIME_1_1_TIME)
                 > (t.IO_MAX_DURATION_1_1_US + 1e6) / 86400e6, 0),
           printf('%016d%s', t.IO_MAX_DURATION_1_1_US, t.IO_MAX_LOG_ID_1_1), NULL)
         AS SLOWEST_WRITE_1_1,
       iif(t.IO_COUNT_1_2 > 0
           AND (t.IO_MAX_DURATION_1_2_US <= t.IO_TOTAL_TIME_1_2_US OR t.IO_TOTAL_TIME_1_2_US = 0)
           AND NOT coalesce(julianday(t.INTERVAL_START_DATE || ' ' || t.INTERVAL_START_TIME)
                 - t.UTC_OFFSET_MINUTES / 1440.0
                 - julianday(t.IO_MAX_TIME_1_2_DATE || ' ' || t.IO_MAX_TIME_1_2_TIME)
                 > (t.IO_MAX_DURATION_1_2_US + 1e6) / 86400e6, 0),
           printf('%016d%s', t.IO_MAX_DURATION_1_2_US, t.IO_MAX_LOG_ID_1_2), NULL)
         AS SLOWEST_WRITE_1_2,
       iif(t.IO_COUNT_2_1 > 0
           AND (t.IO_MAX_DURATION_2_1_US <= t.IO_TOTAL_TIME_2_1_US OR t.IO_TOTAL_TIME_2_1_US = 0)
           AND NOT coalesce(julianday(t.INTERVAL_START_DATE || ' ' || t.INTERVAL_START_TIME)
                 - t.UTC_OFFSET_MINUTES / 1440.0
                 - julianday(t.IO_MAX_TIME_2_1_DATE || ' ' || t.IO_MAX_TIME_2_1_TIME)
                 > (t.IO_MAX_DURATION_2_1_US + 1e6) / 86400e6, 0),
           printf('%016d%s', t.IO_MAX_DURATION_2_1_US, t.IO_MAX_LOG_ID_2_1), NULL)
         AS SLOWEST_WRITE_2_1,
       iif(t.IO_COUNT_2_2 > 0
           AND (t.IO_MAX_DURATION_2_2_US <= t.IO_TOTAL_TIME_2_2_US OR t.IO_TOTAL_TIME_2_2_US = 0)
           AND NOT coalesce(julianday(t.INTERVAL_START_DATE || ' ' || t.INTERVAL_START_TIME)
                 - t.UTC_OFFSET_MINUTES / 1440.0
                 - julianday(t.IO_MAX_TIME_2_2_DATE || ' ' || t.IO_MAX_TIME_2_2_TIME)
                 > (t.IO_MAX_DURATION_2_2_US + 1e6) / 86400e6, 0),
           printf('%016d%s', t.IO_MAX_DURATION_2_2_US, t.IO_MAX_LOG_ID_2_2), NULL)
         AS SLOWEST_WRITE_2_2
FROM QJST AS t;
