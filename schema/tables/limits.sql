-- What --limits has said; names are in the form of GLOB
CREATE TABLE site_limits (
  POSITION INTEGER PRIMARY KEY, -- The most exact rows come first, and the first that matches wins
  RESOURCE TEXT, -- What is limited, such as "queue depth"
  OBJECT TEXT, -- The queue, structure, page set or data set
  QMGR TEXT, -- Queue manager
  VALUE REAL -- The limit, in the resource's unit
);
