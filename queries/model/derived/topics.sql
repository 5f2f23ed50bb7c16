-- What is worked out from each record of the topic manager, so that summaries can keep it.
--
-- tables QTST
-- max FRESH_PUBLISH_MAX_US The slowest publication; 0 if it passes the total, and so is old
SELECT iif(t.PUBLISH_ELAPSED_HIGH_WATER_US <= t.PUBLISH_ELAPSED_TOTAL_US,
           1.0 * t.PUBLISH_ELAPSED_HIGH_WATER_US, 0) AS FRESH_PUBLISH_MAX_US
FROM QTST AS t;
