-- Rows in each table
SELECT name AS table_name, smf_records,
       coalesce(sections, 0)
       -- An overflow record that has lost its task has a WTID, which coverage does not count.
       + iif(name = 'WTID', (SELECT count(*) FROM overflows WHERE TASK_ID = RECORD_ID), 0)
         AS table_rows,
       meaning
FROM temp.known_tables AS known
LEFT JOIN (SELECT TABLE_NAME AS fed, sum(SECTIONS) AS sections FROM coverage GROUP BY 1)
  ON fed = name
ORDER BY table_rows = 0, known.rowid;
