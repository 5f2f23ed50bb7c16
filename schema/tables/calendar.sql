-- What --calendar has said, with a row for each day of each entry
CREATE TABLE calendar_days (
  DATE TEXT, -- The day
  KIND TEXT, -- "holiday", "peak" or "outage"
  QMGR TEXT, -- The queue managers that it holds for, in the form of GLOB
  SINCE TEXT, -- When it starts on that day
  UNTIL TEXT, -- When it ends, exclusive; the next midnight at the latest
  NOTE TEXT, -- The user's own words
  PRIMARY KEY (KIND, DATE, SINCE, UNTIL, QMGR)
) WITHOUT ROWID;
