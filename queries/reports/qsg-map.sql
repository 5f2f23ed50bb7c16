-- Which queue manager belongs to which queue sharing group?
--
-- From MQ 10 every record names its group. Before that only channel initiator and queue statistics
-- do. A queue manager that uses CF structures is in some group: if its status is "group unknown",
-- name the group with smfq load --qsg-map, or --per qsg will keep it apart.
--
-- subject Orientation
-- per     qsg
-- show    membership known_from mq_version last_seen
-- empty   no record comes from a queue manager
-- column  membership  Whether it is in a group: "member", "no group", "group unknown" (it uses the
--                     CF) or "unknown".
WITH calls AS (SELECT period, qsg, qmgr, lpar, cf_calls FROM structure_figures)
SELECT own_period AS period, qsg, qmgr, lpar,
       -- Calls, not rows: a queue manager outside any group lists an idle CSQ_ADMIN all the same.
       CASE WHEN qsg <> '' THEN 'member'
            WHEN cf_calls > 0 THEN 'group unknown'
            WHEN known_from IS NOT NULL THEN 'no group'
            ELSE 'unknown'
       END AS membership,
       known_from, members, mq_version, first_seen, last_seen, table_records,
       coalesce(cf_calls, 0) AS cf_calls
FROM record_figures LEFT JOIN calls USING (period, qsg, qmgr, lpar)
WHERE members > 0
ORDER BY membership <> 'group unknown', qsg = '', qsg, qmgr, lpar, period;
