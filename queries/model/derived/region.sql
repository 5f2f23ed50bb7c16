-- What is worked out from each record of the queue manager's region, so that summaries can keep it.
--
-- tables QSRS
-- max PEAK_31_BYTES The most storage in use between 16 MB and the bar
-- first FIRST_31_BYTES That storage in the first record
-- last LAST_31_BYTES That storage in the last record
SELECT t.USER_31_ALLOC + t.SYSTEM_31_ALLOC AS PEAK_31_BYTES,
       t.USER_31_ALLOC + t.SYSTEM_31_ALLOC AS FIRST_31_BYTES,
       t.USER_31_ALLOC + t.SYSTEM_31_ALLOC AS LAST_31_BYTES
FROM QSRS AS t;
