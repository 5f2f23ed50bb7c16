-- How far back prune has dropped the detail, and the hourly summaries
CREATE TABLE horizons (
  GRAIN TEXT PRIMARY KEY, -- "detail" or "hourly"
  SINCE TEXT -- The first day that is still held at that grain
) WITHOUT ROWID;

-- When the records that summaries hold were written
CREATE TABLE summarised (
  LPAR TEXT COLLATE RTRIM, -- The z/OS system
  QMGR TEXT COLLATE RTRIM, -- Queue manager
  TABLE_NAME TEXT, -- The table that the records fed
  DATE TEXT, -- The day of their headers
  FIRST_TIME TEXT, -- The first of them
  LAST_TIME TEXT, -- The last of them
  PRIMARY KEY (LPAR, QMGR, TABLE_NAME, DATE, FIRST_TIME, LAST_TIME)
) WITHOUT ROWID;

-- Which records summaries hold, so that a load can skip just those
CREATE TABLE summarised_records (
  MINUTE INTEGER, -- The minute of their headers, counted from 1970 in the LPAR's time zone
  DAY INTEGER, -- The day whose summaries hold them, counted from 1970
  DUMP_ID INTEGER, -- The dump that brought them
  DIGESTS BLOB -- The first 8 bytes of the DIGEST of each
);
CREATE INDEX summarised_records_by_minute ON summarised_records (MINUTE);

-- What smfq 1.1.0 summarised, without noting which records those were
CREATE TABLE unlisted_summaries (
  LPAR TEXT COLLATE RTRIM, -- The z/OS system
  QMGR TEXT COLLATE RTRIM, -- Queue manager
  TABLE_NAME TEXT, -- The table that the records fed
  DAY INTEGER, -- The day whose summaries hold them, counted from 1970
  FIRST_SECOND INTEGER, -- The first header's time, as seconds since 1970 in the LPAR's time zone
  LAST_SECOND INTEGER, -- The last header's time
  PRIMARY KEY (LPAR, QMGR, TABLE_NAME, DAY, FIRST_SECOND, LAST_SECOND)
) WITHOUT ROWID;

-- Each dynamic queue of the detail whose creator's record names its model
CREATE TABLE dynamic_queues (
  NAME TEXT COLLATE RTRIM PRIMARY KEY, -- The dynamic queue
  MODEL TEXT COLLATE RTRIM -- The model queue that was opened to make it
) WITHOUT ROWID;
