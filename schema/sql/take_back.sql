-- Readies the records of temp.going to be removed, as load ?1 is taken back. Those of temp.heirs pass
-- to other loads. ?2 is the number of ROW_IDs to a record. It leaves in temp.changed the records
-- whose totals have to be made again.
UPDATE records SET DUMP_ID = heirs.DUMP_ID, BYTE_OFFSET = NULL
FROM heirs WHERE heirs.RECORD_ID = records.RECORD_ID;

UPDATE dumps SET RECORDS_STORED = RECORDS_STORED + gained, DUPLICATES = DUPLICATES - gained
FROM (SELECT DUMP_ID AS heir, count(*) AS gained FROM heirs GROUP BY 1) WHERE DUMP_ID = heir;

UPDATE dumps SET TAKEN_BACK_AT = datetime('now', 'localtime') WHERE DUMP_ID = ?1;
DELETE FROM problems WHERE DUMP_ID = ?1;
DELETE FROM notices WHERE DUMP_ID = ?1;

-- Where overflow records of other loads lose their task, the first stands in for it.
CREATE TEMP TABLE orphans AS
SELECT RECORD_ID, TASK_ID AS old_task, min(RECORD_ID) OVER (PARTITION BY TASK_ID) AS new_task,
       date(MOMENT_US / 1000000, 'unixepoch') AS own_date,
       time(MOMENT_US / 1000000, 'unixepoch') || printf('.%06d', MOMENT_US % 1000000) AS own_time
FROM overflows
WHERE TASK_ID IN (SELECT RECORD_ID FROM going) AND RECORD_ID NOT IN (SELECT RECORD_ID FROM going);

-- With no pack, the row has no WTAS.
UPDATE packed_tasks SET (TASK_ID, DATE, TIME, PACKED_RARE) = (new_task, own_date, own_time, NULL)
FROM orphans WHERE orphans.RECORD_ID = new_task AND TASK_ID = old_task;

UPDATE overflows SET TASK_ID = new_task FROM orphans WHERE orphans.RECORD_ID = overflows.RECORD_ID;

UPDATE packed_wq SET (TASK_ID, DATE, TIME) = (new_task, task.DATE, task.TIME)
FROM orphans JOIN WTID AS task ON task.TASK_ID = new_task
WHERE ROW_ID BETWEEN orphans.RECORD_ID * ?2 AND (orphans.RECORD_ID + 1) * ?2 - 1;

CREATE TEMP TABLE changed (RECORD_ID INTEGER PRIMARY KEY);
INSERT INTO changed SELECT RECORD_ID FROM going UNION SELECT RECORD_ID FROM orphans;

-- What these days' records said of groups is gathered again, unless some are summarised.
CREATE TEMP TABLE touched AS
SELECT DISTINCT LPAR, QMGR, DATE FROM packed_coverage
WHERE ROW_ID < ((SELECT max(RECORD_ID) FROM going) + 1) * ?2
  AND LAST_RECORD_ID >= (SELECT min(RECORD_ID) FROM going);

DELETE FROM qsg_sightings
WHERE (LPAR, QMGR, DATE) IN (SELECT * FROM touched EXCEPT SELECT LPAR, QMGR, DATE FROM summarised);

DELETE FROM qsg_membership
WHERE (LPAR, QMGR) IN (SELECT LPAR, QMGR FROM touched EXCEPT SELECT LPAR, QMGR FROM summarised
                       EXCEPT SELECT LPAR, QMGR FROM qsg_sightings);
