-- The MQ calls that a queue manager served, by its statistics.
SELECT
  -- sum volume: MQOPEN calls.
  "OPEN" AS opens,
  -- sum volume: MQCLOSE calls.
  "CLOSE" AS closes,
  -- sum volume: MQGET calls, with or without a message.
  GET AS gets,
  -- sum volume: MQPUT and MQPUT1 calls.
  PUT + PUT1 AS puts,
  -- sum volume: MQ calls of every kind that the statistics count.
  opens + closes + gets + puts + INQ + "SET" + coalesce(CB, 0) + coalesce(CTL, 0)
    + coalesce(SUB, 0) + coalesce(SUBREQ, 0) + coalesce(STATUS, 0) AS calls
FROM selected_qmst;
