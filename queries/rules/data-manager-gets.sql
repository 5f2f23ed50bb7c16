-- The data manager looks at many more messages than applications ask for.
--
-- A message that is delivered to a callback is not an MQGET. So the requests that would explain the
-- gets are the MQGETs and MQCTLs, or else the messages put, each of which has to be got once.
--
-- severity   note
-- threshold  factor 2 Data manager gets for each such request; more trips it. [ours]
-- threshold  min_gets 1000 Fewest MQGETs in an interval. [ours]
-- symptom-of readlist-scrolling unindexed-gets scanning-gets
-- report     data-manager --by interval
-- plot       data_gets_per_get factor
-- advice     This is only a hint of scanning, since the queue manager's own work counts too.
--            Confirm it with the index-candidates and cf-gets reports.
SELECT qsg, qmgr, 'data manager' AS object, stamp, secs, covers_from AS began,
       1.0 * found / explained AS size,
       printf('%.1f data manager gets for each of %,d MQGETs', 1.0 * found / asked, asked)
         || iif(explained > asked,
                printf('; callbacks could explain %,d of the %,d', explained - asked, found), '')
         AS evidence,
       'QMST' AS counted_in
FROM (SELECT qsg, qmgr, stamp, max(secs) AS secs, min(covers_from) AS covers_from,
             sum(asked) AS asked, sum(found) AS found,
             max(sum(asked + controls), sum(stored)) AS explained
      FROM (SELECT RECORD_ID, qsg, qmgr, stamp, secs, covers_from, GET AS asked,
                   coalesce(CTL, 0) AS controls, 0 AS found, 0 AS stored
            FROM selected_qmst
            UNION ALL
            SELECT RECORD_ID, qsg, qmgr, stamp, secs, covers_from, 0, 0, MSG_GET, MSG_PUT
            FROM selected_qist)
      GROUP BY RECORD_ID)
WHERE asked >= :min_gets AND 1.0 * found / explained > :factor;
