-- What is worked out from each record of a queue, so that summaries can keep it.
--
-- tables QQST
-- first FIRST_DEPTH The depth at the end of the first interval
-- last LAST_DEPTH The depth at the end of the last interval
-- min LOWEST_DEPTH The least depth, within an interval where the release records that
-- last LAST_INPUT_HANDLES Handles open for input at the end of the last interval
-- last LAST_OUTPUT_HANDLES Handles open for output at the end of the last interval
-- last LAST_INTERVAL When the last interval began, in UTC; the same for all its queues
-- max LAST_PUT_DAY The day of the last put that MQ remembers
-- max LAST_GET_DAY The day of the last get that MQ remembers
-- sum QUEUED_TOTAL_US The time on the queue of the last few messages, times the messages removed
-- sum QUEUED_TIMED_GETS Messages removed in the intervals that have such a time
SELECT t.CURRENT_DEPTH AS FIRST_DEPTH, t.CURRENT_DEPTH AS LAST_DEPTH,
       coalesce(t.QUEUE_DEPTH_LOW_WATER, t.CURRENT_DEPTH) AS LOWEST_DEPTH,
       t.INPUT_HANDLES AS LAST_INPUT_HANDLES, t.OUTPUT_HANDLES AS LAST_OUTPUT_HANDLES,
       datetime(t.INTERVAL_START_DATE || ' ' || t.INTERVAL_START_TIME,
                -t.UTC_OFFSET_MINUTES || ' minutes') AS LAST_INTERVAL,
       t.LAST_PUT_DATE AS LAST_PUT_DAY, t.LAST_GET_DATE AS LAST_GET_DAY,
       iif(t.QTIME_SHORT > 0, 1.0 * t.QTIME_SHORT * t.GET, 0.0) AS QUEUED_TOTAL_US,
       iif(t.QTIME_SHORT > 0, 1.0 * t.GET, 0.0) AS QUEUED_TIMED_GETS
FROM QQST AS t;
