-- What is worked out from each record of a channel initiator task, so that summaries can keep it.
--
-- tables QCTADP QCTDSP QCTSSL QCTDNS
-- max PEAK_TASK_BUSY_PCT The task's busiest interval of 15 s or more
SELECT iif(t.INTERVAL_US < 14.5e6, NULL,
           100.0 * t.TASK_ELAPSED_TIME_US / (t.TASK_ELAPSED_TIME_US + t.TASK_WAIT_TIME_US))
         AS PEAK_TASK_BUSY_PCT
FROM QCTADP AS t;
