-- What is worked out from each record of a page set or SMDS, so that summaries can keep it.
--
-- tables QIS1 QESD
-- last IS_ENCRYPTED 1 if the data set is encrypted, in the last record
SELECT t.ENCRYPTED = 'Yes' AS IS_ENCRYPTED FROM QIS1 AS t;
