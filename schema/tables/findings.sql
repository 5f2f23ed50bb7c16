-- Each night that check --track has looked at
CREATE TABLE tracked_checks (
  AS_OF TEXT PRIMARY KEY, -- The time of its newest data, which puts the checks in order
  SELECTED_FROM TEXT, -- The start of the checked time; NULL if none was given
  SELECTED_TO TEXT -- Its end, exclusive; NULL if none was given
) WITHOUT ROWID;

-- The rules that a tracked check could judge each queue manager by
CREATE TABLE tracked_rules (
  AS_OF TEXT, -- The check
  QMGR TEXT, -- Queue manager
  RULES TEXT, -- Their names, with a blank before and after each
  PRIMARY KEY (AS_OF, QMGR)
);

-- Each rule and object that a tracked check has found; a name that does not apply is empty
CREATE TABLE tracked_findings (
  FINDING_ID TEXT PRIMARY KEY, -- The finding
  RULE TEXT, -- The rule
  OBJECT TEXT, -- The queue, structure, pool, channel or other part
  QSG TEXT, -- Queue sharing group
  QUEUE TEXT, -- Queue
  STRUCTURE TEXT, -- CF structure
  CHANNEL TEXT, -- Channel
  APPLICATION TEXT, -- Application
  POOL TEXT, -- Buffer pool
  PAGESET TEXT -- Page set
) WITHOUT ROWID;

-- What each tracked check saw of a finding
CREATE TABLE finding_sightings (
  FINDING_ID TEXT, -- The finding
  AS_OF TEXT, -- The check
  SEVERITY TEXT, -- NULL if the rule had data and did not trip
  QMGR TEXT, -- Queue manager; for what a group shares, each member involved
  FILTERS TEXT, -- The check's filters; empty for none
  SINCE TEXT, -- When the trouble began in that check, at any severity
  BEGAN TEXT, -- When it began at this severity
  FIRST_SEEN TEXT, -- The first record that showed it at this severity
  LAST_SEEN TEXT, -- The last such record
  UTC_OFFSET_MINUTES INTEGER, -- Those times less UTC; NULL if unknown
  EVIDENCE TEXT, -- The worst interval's numbers
  PRIMARY KEY (FINDING_ID, AS_OF)
) WITHOUT ROWID;

-- What smfq ack has said
CREATE TABLE finding_acks (
  FINDING_ID TEXT PRIMARY KEY, -- The finding
  SEVERITY TEXT, -- Its severity then; a higher one ends the acknowledgement
  AS_OF TEXT, -- The last check that had seen it then
  UNTIL TEXT, -- It holds for data from before this time; NULL for no end
  NOTE TEXT, -- Why
  WHO TEXT, -- Who said so; NULL if unknown
  MADE_AT TEXT -- When, in the workstation's time zone
) WITHOUT ROWID;

-- How large a finding was in a tracked check that saw it, and what the check made of that
CREATE TABLE finding_sizes (
  FINDING_ID TEXT, -- The finding
  AS_OF TEXT, -- The check
  STATUS TEXT, -- "new", "worse", "ongoing" or "acknowledged"
  ENDS_ACK INTEGER, -- 1 if it had grown so much that its acknowledgement ended
  HOURS INTEGER, -- A bit for each hour of the day in which it tripped, from midnight
  SIZE REAL, -- Of its worst interval, in its rule's own unit
  EXTRA_CPU_US REAL, -- CPU time that it cost; 0 for none, or if that is unknown
  EXTRA_WAIT_US REAL, -- Likewise, waiting
  FAILED_CALLS REAL, -- Likewise, calls that failed
  LOST_MESSAGES REAL, -- Likewise, messages that were lost
  PRIMARY KEY (FINDING_ID, AS_OF)
) WITHOUT ROWID;

-- Ids that stand for another finding's, since a group or a model queue became known
CREATE TABLE finding_aliases (
  ALIAS TEXT PRIMARY KEY, -- The id that its names would now give it, or that it once had
  FINDING_ID TEXT -- The id that it goes by
) WITHOUT ROWID;
