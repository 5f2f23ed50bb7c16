-- Notes that summaries now hold the records of temp.going. ?1 is the clock's jitter, and ?2 the number
-- of ROW_IDs to a record.
INSERT INTO summarised_records
SELECT MOMENT_US / 60000000, DAY, DUMP_ID, CAST(group_concat(substr(DIGEST, 1, 8), '') AS BLOB)
FROM going CROSS JOIN records USING (RECORD_ID)
GROUP BY 1, 2, 3;

INSERT OR IGNORE INTO summarised
SELECT LPAR, QMGR, TABLE_NAME, DATE, min(TIME), max(LAST_TIME)
FROM (SELECT *, total(follows_gap) OVER (PARTITION BY DATE, LPAR, QMGR, TABLE_NAME ORDER BY TIME)
                  AS stretch
      FROM (SELECT DATE, LPAR, QMGR, TABLE_NAME, TIME, LAST_TIME,
                   ON_FROM_US > ?1 + max(ON_TO_US) OVER (
                     PARTITION BY DATE, LPAR, QMGR, TABLE_NAME ORDER BY TIME
                     ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS follows_gap
            FROM going CROSS JOIN coverage
              ON ROW_ID BETWEEN RECORD_ID * ?2 AND (RECORD_ID + 1) * ?2 - 1))
GROUP BY DATE, LPAR, QMGR, TABLE_NAME, stretch;
