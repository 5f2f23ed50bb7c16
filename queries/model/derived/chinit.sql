-- What is worked out from each record of the channel initiator, so that summaries can keep it.
--
-- tables QCCT
-- first FIRST_STORAGE_31 Megabytes in use below the bar, in the first record
-- last LAST_STORAGE_31 Megabytes in use below the bar, in the last record
-- first FIRST_STORAGE_64 Megabytes in use above the bar, in the first record
-- last LAST_STORAGE_64 Megabytes in use above the bar, in the last record
SELECT t.STORAGE_USAGE_31 AS FIRST_STORAGE_31, t.STORAGE_USAGE_31 AS LAST_STORAGE_31,
       t.STORAGE_USAGE_64 AS FIRST_STORAGE_64, t.STORAGE_USAGE_64 AS LAST_STORAGE_64
FROM QCCT AS t;
