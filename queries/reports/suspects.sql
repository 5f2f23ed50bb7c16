-- Which records have a time that cannot be true?
--
-- Every other report, and every rule, leaves these records out. --written puts them back.
-- 'smfq show record ID' prints one. They are selected by the time in their headers.
--
-- subject Orientation
-- adds    up
-- empty   no record is suspect
-- key     record_id    The record.
-- column  written      The time in its header.
-- column  lpar
-- column  qsg
-- column  qmgr         Queue manager.
-- column  smf_type     Its type and subtype.
-- column  reason       What is wrong.
-- column  dump         The dump that brought it.
-- column  byte_offset  Where it starts there.
SELECT r.RECORD_ID AS record_id, min(s.stamp) AS written, min(s.lpar) AS lpar, min(s.qsg) AS qsg,
       min(s.qmgr) AS qmgr, r.SMF_TYPE || '/' || r.SUBTYPE AS smf_type,
       coalesce(r.SUSPICION, 'its task''s record is suspect') AS reason,
       d.NAME AS dump, r.BYTE_OFFSET AS byte_offset
FROM selected_suspects AS s
CROSS JOIN records AS r ON r.RECORD_ID = s.LAST_RECORD_ID
CROSS JOIN dumps AS d USING (DUMP_ID)
GROUP BY r.RECORD_ID
ORDER BY written, record_id;
