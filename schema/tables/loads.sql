-- Each dump that has been loaded: a file, or a member of an archive
CREATE TABLE dumps (
  DUMP_ID INTEGER PRIMARY KEY, -- The dump
  LOADED_AT TEXT, -- When it was loaded, in the workstation's time zone
  NAME TEXT, -- Its file, with the member's name after a "!"
  FORM TEXT, -- Its containers and framing, outermost first
  RECORDS_READ INTEGER, -- Sound records of any type
  RECORDS_STORED INTEGER, -- Records that were new
  DUPLICATES INTEGER, -- Records that the database already held
  PASSED_OVER INTEGER, -- Records that smfq does not decode
  UNPLACED INTEGER, -- Records that were not stored, since older summaries may or may not hold them
  REPEATED TEXT, -- The duplicates' RECORD_IDs, as a JSON list of ranges; NULL before format 3
  TAKEN_BACK_AT TEXT -- When prune --load took it back; NULL if it stands
);

-- Damaged stretches of dumps, which gave no rows, and records that could not be placed
CREATE TABLE problems (
  DUMP_ID INTEGER, -- The dump
  BYTE_OFFSET INTEGER, -- Where the damage starts, counted after unpacking; NULL if it is no damage
  BYTE_LENGTH INTEGER, -- How much was skipped
  REASON TEXT -- What was wrong
);

-- Records that were passed over, skipped or suspect, or that have sections longer than smfq knows
CREATE TABLE notices (
  DUMP_ID INTEGER, -- The dump
  SMF_TYPE INTEGER, -- Record type
  SUBTYPE INTEGER, -- Record subtype, or -1 for none
  REASON TEXT, -- Why they are noted
  RECORDS INTEGER, -- How many there were
  PRIMARY KEY (DUMP_ID, SMF_TYPE, SUBTYPE, REASON)
) WITHOUT ROWID;

-- Where each stored SMF record came from
CREATE TABLE records (
  RECORD_ID INTEGER PRIMARY KEY, -- The record
  DUMP_ID INTEGER, -- The dump that first brought it
  BYTE_OFFSET INTEGER, -- Where it starts there, after unpacking; NULL if its first load was taken back
  SMF_TYPE INTEGER, -- Record type
  SUBTYPE INTEGER, -- Record subtype, or -1 for none
  MOMENT_US INTEGER, -- The header's time, as microseconds since 1970 in the LPAR's time zone
  UTC_OFFSET_MINUTES INTEGER, -- LPAR time less UTC; NULL for a record that carries no clock
  LOOKUP INTEGER, -- The header's second, then a hash of the task or content; finds duplicates
  DIGEST BLOB, -- XXH3-128 of the record less its RDW
  BEGAN_US INTEGER, -- When its interval began, as microseconds since 1970 in the LPAR's time zone
  ENDED_US INTEGER, -- When its interval ended, in the same zone as BEGAN_US
  SPAN_US INTEGER, -- Its length; 0 for a brief task or a record with no interval; NULL if suspect
  ZONE_MINUTES INTEGER, -- LPAR time less UTC when the interval began
  SUSPICION TEXT -- Why its time cannot be true; NULL for a sound record
);
CREATE INDEX records_by_lookup ON records (LOOKUP);

-- Each overflow record (116/2) and the task that its queues belong to
CREATE TABLE overflows (
  RECORD_ID INTEGER PRIMARY KEY, -- The overflow record
  TASK_ID INTEGER, -- Its task
  MOMENT_US INTEGER, -- Its own header's time, as in records
  TASK_LOOKUP INTEGER -- The LOOKUP that its task's 116/1 would have in the same second
);
CREATE INDEX overflows_with_no_task ON overflows (TASK_LOOKUP) WHERE TASK_ID = RECORD_ID;
CREATE INDEX overflows_by_moment ON overflows (MOMENT_US);
