-- Damage that was skipped and records that could not be placed, newest first
SELECT NAME AS dump, BYTE_OFFSET AS byte_offset, BYTE_LENGTH AS byte_length, REASON AS reason,
       LOADED_AT AS loaded_at
FROM problems JOIN dumps USING (DUMP_ID)
ORDER BY DUMP_ID DESC, BYTE_OFFSET;
