-- What is worked out from each record of a channel, so that summaries can keep it.
--
-- A network time of zero means that no round trip was timed. A maximum counts only in the interval
-- of its own time. An instance has no id, so those that started together are numbered.
--
-- tables QCST
-- sum NET_TIME_TOTAL_US The mean network time, times the batches
-- sum NET_TIMED_BATCHES Batches of the intervals that have a network time
-- max FRESH_NET_TIME_MAX The longest network time of the interval itself
-- max FRESH_EXIT_TIME_MAX The longest exit time of the interval itself
-- key INSTANCE_NUMBER Tells apart the instances that have the same partner and start
-- sum RETRYING_RECORDS Records in which the channel was retrying its connection
-- sum EXIT_TIME_TOTAL_US The mean time in exits, times the messages
-- sum EXIT_TIMED_MESSAGES Messages of the intervals that have a time in exits
SELECT 1.0 * t.NET_TIME_AVG * t.BATCHES AS NET_TIME_TOTAL_US,
       iif(t.NET_TIME_AVG > 0, t.BATCHES, 0) AS NET_TIMED_BATCHES,
       1.0 * t.EXIT_TIME_AVG * t.MSG_ALL_COUNT AS EXIT_TIME_TOTAL_US,
       iif(t.EXIT_TIME_AVG > 0, t.MSG_ALL_COUNT, 0) AS EXIT_TIMED_MESSAGES,
       iif(t.NET_TIME_MAX_DATE_DATE || ' ' || t.NET_TIME_MAX_DATE_TIME
             < datetime(t.DATE || ' ' || t.TIME, -t.UTC_OFFSET_MINUTES || ' minutes',
                        -(t.INTERVAL_US / 1e6 + 1) || ' seconds'),
           NULL, t.NET_TIME_MAX) AS FRESH_NET_TIME_MAX,
       iif(t.EXIT_TIME_MAX_DATE_DATE || ' ' || t.EXIT_TIME_MAX_DATE_TIME
             < datetime(t.DATE || ' ' || t.TIME, -t.UTC_OFFSET_MINUTES || ' minutes',
                        -(t.INTERVAL_US / 1e6 + 1) || ' seconds'),
           NULL, t.EXIT_TIME_MAX) AS FRESH_EXIT_TIME_MAX,
       row_number() OVER (
         PARTITION BY t.LPAR, t.QMGR, t.CHL_NAME, t.CONNECTION_NAME, t.REMOTE_QMGR_OR_APP,
                      t.SSL_CIPHERSUITE, t.START_DATE, t.START_TIME, t.DATE, substr(t.TIME, 1, 8))
         AS INSTANCE_NUMBER,
       t.STATUS = 'Retrying' AS RETRYING_RECORDS
FROM QCST AS t;
