-- What is worked out from each record of an SSL task, so that summaries can keep it.
--
-- MQ repeats a maximum in later intervals. It counts only in the one of its own time, or in the
-- next if the request ran into that. One with no time is old if it passes the interval's total.
--
-- tables QCTSSL
-- max FRESH_MAX_REQUEST_US The slowest request of the interval itself
SELECT iif(86400e6 * (julianday(t.INTERVAL_START_DATE || ' ' || t.INTERVAL_START_TIME)
                      - julianday(t.MAX_SSL_REQUEST_TIME_DATE || ' '
                                  || t.MAX_SSL_REQUEST_TIME_TIME))
             > iif(t.TASK_ELAPSED_TIME_US >= t.MAX_SSL_REQUEST_DURATION_US,
                   t.MAX_SSL_REQUEST_DURATION_US, 0)
           OR (t.MAX_SSL_REQUEST_TIME_DATE IS NULL
               AND t.MAX_SSL_REQUEST_DURATION_US > nullif(t.TASK_ELAPSED_TIME_US, 0)),
           NULL, t.MAX_SSL_REQUEST_DURATION_US) AS FRESH_MAX_REQUEST_US
FROM QCTSSL AS t;
