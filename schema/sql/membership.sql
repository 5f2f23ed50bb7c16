-- Brings qsg_membership up to date with the map and with the rows from ROW_ID ?1 on.
-- ?2 is the number of ROW_IDs to a record.
INSERT OR IGNORE INTO qsg_membership (LPAR, QMGR, SINCE)
SELECT DISTINCT LPAR, QMGR, '' FROM packed_coverage WHERE ROW_ID >= ?1 AND MQ_VERSION IS NOT NULL;

INSERT INTO qsg_sightings
SELECT LPAR, QMGR, DATE, QSG, min(TIME), max(LAST_TIME)
FROM (SELECT LPAR, QMGR, DATE, QSG, TIME, coalesce(LAST_TIME, TIME) AS LAST_TIME
      FROM packed_coverage WHERE ROW_ID >= ?1
      UNION ALL
      SELECT LPAR, QMGR, DATE, QSG_NAME, TIME, TIME FROM QCCT WHERE ROW_ID >= ?1 AND QSG IS NULL
      UNION ALL
      -- A private queue may leave the name blank even inside a group. One row of a record will do.
      SELECT LPAR, QMGR, DATE, QSG_NAME, TIME, TIME FROM QQST
      WHERE QSG IS NULL AND ROW_ID IN (
        SELECT (SELECT ROW_ID FROM QQST WHERE QSG_NAME <> ''
                  AND ROW_ID BETWEEN r.RECORD_ID * ?2 AND (r.RECORD_ID + 1) * ?2 - 1)
        FROM records AS r
        WHERE RECORD_ID >= ?1 / ?2 AND (SMF_TYPE, SUBTYPE) = (115, 216)
          AND EXISTS (SELECT 1 FROM QQST WHERE ROW_ID >= ?1)))
WHERE QSG IS NOT NULL
GROUP BY LPAR, QMGR, DATE, QSG
ON CONFLICT DO UPDATE SET FIRST_TIME = min(FIRST_TIME, excluded.FIRST_TIME),
                          LAST_TIME = max(LAST_TIME, excluded.LAST_TIME);

DELETE FROM qsg_membership WHERE SINCE <> '';

-- Between sightings of two groups the change is put half way. The map overrules sightings.
INSERT OR REPLACE INTO qsg_membership
WITH sighted AS (
       SELECT LPAR, QMGR, QSG, DATE || ' ' || FIRST_TIME AS first,
              lag(QSG) OVER in_order AS earlier_qsg,
              lag(DATE || ' ' || LAST_TIME) OVER in_order AS earlier_last
       FROM qsg_sightings
       WINDOW in_order AS (PARTITION BY LPAR, QMGR ORDER BY DATE, FIRST_TIME)),
     changes AS (
       SELECT LPAR, QMGR, QSG,
              coalesce(datetime((julianday(min(earlier_last, first)) + julianday(first)) / 2), '')
                AS SINCE
       FROM sighted WHERE earlier_qsg IS NOT QSG),
     mapped AS (
       SELECT known.LPAR, map.QMGR, map.QSG, map.SINCE, map.UNTIL, map.LPAR <> '' AS is_specific
       FROM qsg_membership AS known
       JOIN qsg_entries AS map ON map.QMGR = known.QMGR AND map.LPAR IN ('', known.LPAR)),
     boundaries AS (
       SELECT LPAR, QMGR, SINCE FROM qsg_membership
       UNION SELECT LPAR, QMGR, SINCE FROM changes
       UNION SELECT LPAR, QMGR, SINCE FROM mapped
       UNION SELECT LPAR, QMGR, UNTIL FROM mapped WHERE UNTIL IS NOT NULL),
     claims AS (
       SELECT LPAR, QMGR, SINCE,
              (SELECT QSG FROM mapped AS m
               WHERE (m.LPAR, m.QMGR) = (b.LPAR, b.QMGR) AND m.SINCE <= b.SINCE
                 AND (m.UNTIL IS NULL OR m.UNTIL > b.SINCE)
               ORDER BY m.is_specific DESC, m.SINCE DESC) AS by_map,
              (SELECT QSG FROM changes AS c
               WHERE (c.LPAR, c.QMGR) = (b.LPAR, b.QMGR) AND c.SINCE <= b.SINCE
               ORDER BY c.SINCE DESC) AS by_records
       FROM boundaries AS b)
SELECT LPAR, QMGR, SINCE, coalesce(by_map, by_records),
       CASE WHEN by_map IS NOT NULL THEN 'map' WHEN by_records IS NOT NULL THEN 'records' END
FROM claims;
