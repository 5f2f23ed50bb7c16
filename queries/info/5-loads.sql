-- Loads, newest first
SELECT LOADED_AT AS loaded_at, NAME AS dump, RECORDS_READ AS records_read,
       RECORDS_STORED AS records_stored, DUPLICATES AS duplicates, PASSED_OVER AS passed_over,
       FORM AS form, DUMP_ID AS load
FROM dumps
WHERE TAKEN_BACK_AT IS NULL
ORDER BY DUMP_ID DESC;
