-- A channel cannot reach its partner, so its messages wait.
--
-- The records do not name a channel's transmission queue. So that a backlog there is listed under
-- this finding, it is taken to have its usual name: the partner's, or the cluster's default.
--
-- severity   warning
-- adds       up
-- threshold  records 2 Fewest records in which it was retrying and moved nothing. [ours]
-- report     channels channel --by interval --wide
-- plot       messages
-- advice     Read the channel's CSQX messages in the channel initiator's job log, and the
--            partner's. Check the partner's listener and the network. Stop a channel that is no
--            longer wanted.
SELECT qsg, qmgr, channel, channel AS object, stamp, secs, covers_from AS began,
       iif(TYPE = 'ClusSdr', 'SYSTEM.CLUSTER.TRANSMIT.QUEUE',
           coalesce(nullif(partner, ''), channel)) AS queue,
       1 AS size,
       printf('It was retrying%s, and moved no message, in %s',
              iif(CONNECTION_NAME <> '', ' its connection to ' || CONNECTION_NAME, ''),
              counted(records, 'record')) AS evidence
FROM (SELECT qsg, qmgr, channel, stamp, secs, covers_from, TYPE, CONNECTION_NAME,
             count(*) OVER instance AS records, max(REMOTE_QMGR_OR_APP) OVER instance AS partner
      FROM selected_qcst
      WHERE STATUS = 'Retrying' AND MSG_ALL_COUNT = 0
      WINDOW instance AS (PARTITION BY qsg, qmgr, channel))
WHERE records >= :records;
