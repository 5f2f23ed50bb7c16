-- The records that the database holds, counted once for each table that they fed.
--
-- QQST and QCST may have no record for an interval, so their gaps are unknown.
SELECT
  -- key The table that the records fed.
  TABLE_NAME AS table_name,
  -- sum volume: SMF records, counted once for each table that they fed.
  ROW_COUNT AS table_records,
  -- sum volume: Rows that the records gave their tables.
  SECTIONS AS table_rows,
  -- max step: The newest MQ release, as a number.
  CAST(MQ_VERSION AS INTEGER) AS newest_release,
  -- distinct level: Queue managers that wrote the records.
  iif(MQ_VERSION IS NULL, NULL, member) AS members,
  -- min label: Where the group's name came from: "records", or "map" for --qsg-map.
  (SELECT SOURCE FROM (SELECT LPAR AS its_lpar, QMGR AS its_qmgr, SINCE, SOURCE FROM qsg_membership)
   WHERE its_lpar = lpar AND its_qmgr = member AND SINCE <= stamp
   ORDER BY SINCE DESC LIMIT 1) AS known_from,
  -- sum step: Length of the statistics intervals.
  COVERED_US AS interval_us,
  -- sum step: Records that have such an interval.
  iif(COVERED_US IS NULL, 0, ROW_COUNT) AS intervals,
  -- sum volume: Time that the gaps between statistics intervals leave out, for each table.
  -- decimals 0
  iif(TABLE_NAME IN ('QQST', 'QCST'), NULL, GAP_SECS) AS gap_secs,
  -- sum volume: Gaps of more than five seconds between statistics intervals, for each table.
  gap_secs > 0 AS gaps
FROM selected_coverage;

SELECT
  -- formula label: MQ release; the newest, if there are several.
  CAST(newest_release AS TEXT) AS mq_version,
  -- ratio level: Mean length of the statistics intervals.
  -- decimals 1
  1e-6 * interval_us / intervals AS mean_interval_secs
FROM totals;
