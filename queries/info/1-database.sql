-- Database
SELECT (SELECT file FROM pragma_database_list WHERE seq = 0) AS file,
       page_count * page_size AS size_bytes,
       (SELECT count(*) FROM records) AS records,
       (SELECT min(first) FROM (
          SELECT min(DATE || ' ' || substr(FIRST_TIME, 1, 8)) AS first FROM summarised
          UNION ALL
          SELECT (SELECT DATE || ' ' || substr(TIME, 1, 8) FROM packed_coverage ORDER BY DATE, TIME)))
         AS first_seen,
       (SELECT max(DATE || ' ' || substr(coalesce(LAST_TIME, TIME), 1, 8)) FROM packed_coverage
        WHERE DATE = (SELECT max(DATE) FROM packed_coverage)) AS last_seen,
       user_version AS format
FROM pragma_page_count, pragma_page_size, pragma_user_version;
