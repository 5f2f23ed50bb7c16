-- A record's date or interval cannot be true.
--
-- severity   suspect
-- adds       up
-- needs      SELECT 1 FROM selected_coverage
-- empty      No record matches the selection
-- report     suspects
-- advice     The record is left out of every report and rule. If there are many, check the LPAR's
--            clock and how the dump was transferred.
SELECT s.qsg, s.qmgr, 'record of SMF ' || r.SMF_TYPE || '/' || r.SUBTYPE AS object,
       min(s.stamp) AS stamp, min(s.stamp) AS began, 1 AS size,
       printf('Record %d is left out: %s', r.RECORD_ID,
              coalesce(r.SUSPICION, 'its task''s record is suspect')) AS evidence
FROM selected_suspects AS s
CROSS JOIN records AS r ON r.RECORD_ID = s.LAST_RECORD_ID
GROUP BY r.RECORD_ID;
