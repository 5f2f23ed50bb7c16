-- What have the nightly checks found, since when, and who knows of it?
--
-- A row for each run of nights on which 'smfq check --track' saw a finding. A night on which its
-- object was not seen at work does not end a run. Prune keeps this history.
--
-- adds    up
-- subject Orientation
-- show    status severity since nights who note
-- empty   no check with --track has found anything
-- key     finding_id    The finding; 'smfq ack' takes it.
-- key     rule          The rule that tripped.
-- column  qsg
-- key     qmgr          Queue manager; for what a group shares, the members last involved.
-- key     object        The queue, structure, pool, channel or other part.
-- column  status        On its last night: new, worse, ongoing, acknowledged or resolved.
-- column  severity      Its severity when it was last seen.
-- column  since         When it began.
-- column  last_seen     The last record that showed it.
-- column  resolved_on   The night on which its object was at work again, and healthy.
-- count   nights        Tracked checks that saw it.
-- column  until         The day on which its acknowledgement ends.
-- column  who           Who acknowledged it.
-- column  note          What they said.
-- column  evidence      The numbers of its worst interval, when it was last seen.
-- column  queue         The queue, where it is on one.
-- column  structure     The CF structure, where there is one.
-- column  channel       The channel, where it is on one.
-- column  application   The application, where the rule is about one.
-- column  pool          The buffer pool, where it is in one.
-- column  pageset       The page set, where it is on one.
WITH
  -- A night on which it was clear ends a run, and belongs to it.
  sightings AS (
    SELECT *, instr('suspect note warning critical', SEVERITY) AS gravity,
           count(*) OVER earlier - count(SEVERITY) OVER earlier AS run
    FROM finding_sightings
    LEFT JOIN (SELECT FINDING_ID, AS_OF, STATUS AS given FROM finding_sizes) USING (FINDING_ID, AS_OF)
    WINDOW earlier AS (PARTITION BY FINDING_ID ORDER BY AS_OF
                       ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)),
  runs AS (
    SELECT FINDING_ID, run, count(SEVERITY) AS nights, min(AS_OF) AS first_check,
           max(iif(SEVERITY IS NULL, NULL, AS_OF)) AS last_check,
           max(iif(SEVERITY IS NULL, date(AS_OF), NULL)) AS resolved_on
    FROM sightings
    GROUP BY FINDING_ID, run
    HAVING nights > 0),
  latest AS MATERIALIZED (
    SELECT *, lag(gravity) OVER (PARTITION BY FINDING_ID ORDER BY AS_OF) AS gravity_before
    FROM sightings)
SELECT f.FINDING_ID AS finding_id, f.RULE AS rule, f.QSG AS qsg, s.QMGR AS qmgr, f.OBJECT AS object,
       CASE WHEN resolved_on IS NOT NULL THEN 'resolved'
            WHEN ack.FINDING_ID IS NOT NULL AND (ack.UNTIL IS NULL OR s.AS_OF < ack.UNTIL)
                 AND NOT EXISTS (
                   SELECT 1 FROM finding_sightings AS later
                   LEFT JOIN finding_sizes AS size USING (FINDING_ID, AS_OF)
                   WHERE later.FINDING_ID = f.FINDING_ID AND later.AS_OF >= ack.AS_OF
                     AND (size.ENDS_ACK OR instr('suspect note warning critical', later.SEVERITY)
                                           > instr('suspect note warning critical', ack.SEVERITY)))
              THEN 'acknowledged'
            WHEN given <> 'acknowledged' THEN given
            WHEN nights = 1 THEN 'new'
            WHEN gravity > gravity_before THEN 'worse'
            ELSE 'ongoing'
       END AS status,
       s.SEVERITY AS severity,
       (SELECT SINCE FROM finding_sightings
        WHERE FINDING_ID = f.FINDING_ID AND AS_OF = first_check) AS since,
       s.LAST_SEEN AS last_seen, resolved_on, nights, replace(ack.UNTIL, ' 00:00:00', '') AS until,
       ack.WHO AS who, ack.NOTE AS note, s.EVIDENCE AS evidence, f.QUEUE AS queue,
       f.STRUCTURE AS structure, f.CHANNEL AS channel, f.APPLICATION AS application, f.POOL AS pool,
       f.PAGESET AS pageset
FROM runs
JOIN tracked_findings AS f ON f.FINDING_ID = runs.FINDING_ID
JOIN latest AS s ON s.FINDING_ID = runs.FINDING_ID AND s.AS_OF = last_check
LEFT JOIN finding_acks AS ack ON ack.FINDING_ID = runs.FINDING_ID AND ack.AS_OF <= last_check
ORDER BY status = 'resolved', resolved_on DESC, status = 'acknowledged', gravity DESC, since,
         finding_id;
