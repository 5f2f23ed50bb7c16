-- Something will reach its limit soon, if it goes on growing.
--
-- It takes the dates of the forecast report, which looks back beyond the checked time.
--
-- severity   warning, critical
-- threshold  days 30 Days until the limit is reached; this or fewer trips it. [ours]
-- threshold  critical_days 3 This or fewer is critical. [ours]
-- by         total
-- reads      day
-- history    400
-- symptom-of *
-- needs      SELECT qmgr FROM selected_coverage GROUP BY qmgr HAVING julianday(max(covers_to)) -
--            julianday(min(covers_from)) >= 4
-- empty      Fewer than five days of records, which show no trend
-- only-if    SELECT 1 FROM selected_coverage GROUP BY qmgr HAVING julianday(max(covers_to)) -
--            julianday(min(covers_from)) >= 4
-- report     forecast
-- advice     Raise the limit, or find what has made it grow. Storage that climbs and never falls is
--            a leak: look for an APAR, and plan a restart before that date.
SELECT qsg, member AS qmgr, iif(resource = 'page set', name, NULL) AS pageset,
       iif(resource = 'buffer pool', name, NULL) AS pool,
       iif(resource = 'queue depth', name, NULL) AS queue,
       iif(resource GLOB 'structure*' OR resource GLOB 'SMDS*', name, NULL) AS structure,
       CASE WHEN resource IN ('page set', 'buffer pool') THEN resource || ' ' || name
            WHEN resource GLOB 'storage*' THEN 'storage'
            WHEN resource GLOB 'CHINIT storage*' THEN 'channel initiator storage'
            WHEN resource GLOB '* channels' THEN 'channel initiator'
            WHEN resource = 'CHINIT task' THEN name || ' tasks'
            WHEN resource = 'log task' THEN 'log'
            ELSE name END AS object,
       max(min(datetime(as_of), datetime(:current_to, '-1 day')), :current_from) AS began,
       min(datetime(as_of, '+1 day'), :current_to) AS stamp,
       iif(days_left <= :critical_days, 'critical', 'warning') AS severity,
       100.0 / max(days_left, 1) AS size,
       printf('%s: %,d of %,d %s in use, and growing by %s a day. It reaches the limit in about %s,'
              || ' on %s', upper(substr(resource, 1, 1)) || substr(resource, 2), round(level),
              round(capacity), unit, figure(slope), counted(days_left, 'day'), reaches_limit_on)
         AS evidence
FROM level_forecasts
WHERE outlook = 'growing' AND days_left <= max(:days, :critical_days)
  AND datetime(as_of, '+1 day') > :current_from;
