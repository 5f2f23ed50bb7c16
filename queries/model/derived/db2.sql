-- What is worked out from each record of the Db2 manager, so that summaries can keep it.
--
-- tables Q5ST
-- max FRESH_READ_MAX_US The slowest read of a definition; 0 if it passes the total, and so is old
SELECT iif(t.READ_REQUESTS > 0 AND t.THREAD_READ_MAX_US <= t.THREAD_READ_ELAPSED_US,
           1.0 * t.THREAD_READ_MAX_US, 0) AS FRESH_READ_MAX_US
FROM Q5ST AS t;
