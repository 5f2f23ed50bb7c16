-- The queue manager takes checkpoints too often.
--
-- Intervals are added up by the hour: one checkpoint in a one-minute interval is not 60 an hour.
-- From MQ 9 the count includes the checkpoints at log switches.
--
-- severity   warning
-- adds       up
-- threshold  per_hour 10 Checkpoints an hour; more trips it. [IBM MQ documentation]
-- threshold  min_secs 600 Least time that an hour's records must cover, unless they hold more than
--            an hour's checkpoints. [ours]
-- by         hour
-- needs      SELECT qmgr FROM selected_qjst GROUP BY period, qsg, qmgr HAVING sum(secs) >=
--            :min_secs
-- empty      No log statistics that cover enough of an hour
-- report     log --by hour
-- plot       checkpoints_per_hour per_hour
-- advice     Raise LOGLOAD, which SET SYSTEM can do at once. Each switch of the active log takes a
--            checkpoint too, so enlarge logs that fill every few minutes.
SELECT qsg, qmgr, 'log' AS object, min(stamp) AS stamp, max(stamp) AS last_stamp,
       min(covers_from) AS began, sum(secs) AS secs,
       3600 * sum(CHECKPOINTS) / sum(secs) AS size,
       printf('%.0f checkpoints an hour (%,d in %.0f minutes)', 3600 * sum(CHECKPOINTS) / sum(secs),
              sum(CHECKPOINTS), sum(secs) / 60) AS evidence,
       'QJST' AS counted_in
FROM selected_qjst
WHERE secs > 0 AND CHECKPOINTS >= 0
GROUP BY period, qsg, qmgr
HAVING (sum(secs) >= :min_secs OR sum(CHECKPOINTS) > :per_hour)
   AND round(3600 * sum(CHECKPOINTS) / sum(secs), 1) > :per_hour;
