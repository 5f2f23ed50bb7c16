-- Each night that smfq nightly knows of
CREATE TABLE nightly_nights (
  NIGHT TEXT PRIMARY KEY, -- The day whose records it is about
  DUE TEXT, -- "check" or "page" while that is still to be done; else NULL
  LAST_DUMP_ID INTEGER, -- The last dump that brought records of it; NULL if none did
  AS_OF TEXT -- Its tracked check; NULL before the first
) WITHOUT ROWID;

-- What smfq nightly has told, or has yet to tell
CREATE TABLE nightly_news (
  NEWS_ID INTEGER PRIMARY KEY, -- The item
  NIGHT TEXT, -- The night that brought it out
  KIND TEXT, -- "finding", "rules" that could not run, or "trouble" of the job's own
  TOPIC TEXT, -- The finding's id; for the others, what tells a repeat
  STATE TEXT, -- "waiting", "sending" or "told"
  SEVERITY TEXT, -- The finding's; "warning" for the others
  SUBJECT TEXT, -- The mail's subject, if this comes first
  HEADLINE TEXT, -- Its first line
  DETAIL TEXT, -- The rest; NULL for a symptom that its cause explains, and once it is told
  IMPACT REAL, -- Puts findings of one severity in order
  SIZE REAL, -- As in finding_sizes, when it was news
  EXTRA_CPU_US REAL, -- Likewise
  EXTRA_WAIT_US REAL, -- Likewise
  FAILED_CALLS REAL, -- Likewise
  LOST_MESSAGES REAL -- Likewise
);
CREATE INDEX news_by_topic ON nightly_news (TOPIC, NIGHT);
