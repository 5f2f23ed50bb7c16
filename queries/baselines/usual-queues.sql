-- Each checked hour of each queue, set against the same hour of the weeks before, by four measures.
-- docs/check.md gives the method.

-- A queue that comes and goes has no usual level.
CREATE TEMP TABLE steady_queues AS
SELECT row_number() OVER () AS id, qsg, home, structure, queue, group_concat(DISTINCT qmgr) AS qmgr
FROM queue_hours
GROUP BY qsg, home, structure, queue
HAVING count(DISTINCT nullif(weeks_ago, 0)) >= 3;

CREATE TEMP TABLE home_hours AS
SELECT qsg, qmgr AS home, for_hour, weeks_ago, 1 AS members FROM traced_hours
UNION ALL
SELECT qsg, '', for_hour, weeks_ago, count(*) FROM traced_hours WHERE qsg <> ''
GROUP BY qsg, for_hour, weeks_ago;

-- A row for each hour that was traced, idle or not. A mean of a few messages is no sample.
CREATE TEMP TABLE queue_samples AS
SELECT id, for_hour, weeks_ago, max(members) AS members, total(messages) AS messages,
       min(began) AS began, min(stamp) AS stamp, max(last_stamp) AS last_stamp,
       total(messages_per_hour) AS volume,
       iif(sum(messages) >= 20, total(cpu_us) / sum(messages), NULL) AS cost,
       iif(sum(messages) >= 20, max(total(elapsed_us - cpu_us), 0) / sum(messages), NULL) AS wait,
       iif(sum(queued_gets) >= 10 AND sum(queued_us) > 0, total(queued_us) / sum(queued_gets), NULL)
         AS queued
FROM (SELECT id, for_hour, weeks_ago, NULL AS members, messages, began, stamp, last_stamp,
             messages_per_hour, cpu_us, elapsed_us, queued_gets, queued_us
      FROM queue_hours JOIN steady_queues USING (qsg, home, structure, queue)
      UNION ALL
      SELECT id, for_hour, weeks_ago, members, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL
      FROM steady_queues JOIN home_hours USING (qsg, home))
GROUP BY id, for_hour, weeks_ago;

-- Levels are compared by their logarithms, after adding 1 so that zero has one.
CREATE TEMP TABLE queue_changes AS
WITH
  measures (measure) AS (VALUES ('volume'), ('cost'), ('wait'), ('queued')),
  levels AS (
    SELECT *, ln(1 + CASE measure WHEN 'volume' THEN volume WHEN 'cost' THEN cost
                                  WHEN 'wait' THEN wait ELSE queued END) AS level
    FROM queue_samples CROSS JOIN measures)
SELECT id, measure, for_hour, strftime('%s', for_hour) / 3600 AS hour_number,
       max(iif(weeks_ago, NULL, level)) AS level,
       sum(weeks_ago > 0) AS weeks,
       median(iif(weeks_ago, level, NULL)) AS usual_level,
       deviation(iif(weeks_ago, level, NULL)) AS deviation,
       second_lowest(iif(weeks_ago, level, NULL)) AS low_level,
       -second_lowest(iif(weeks_ago, -level, NULL)) AS high_level,
       max(iif(weeks_ago, NULL, messages)) AS messages,
       median(iif(weeks_ago, messages, NULL)) AS usual_messages,
       max(iif(weeks_ago, NULL, members)) < median(iif(weeks_ago, members, NULL)) AS lacks_members
FROM levels
WHERE level IS NOT NULL
GROUP BY id, measure, for_hour
HAVING weeks >= 3;

-- `change` is the factor by which the hour is off, up or down, and `lasting` the same over it and
-- whichever neighbour agrees more. `deviations` is that against the queue's own noise. Counting
-- adds noise of its own where messages are few. On a special day, `beyond_its_kind` is the factor by
-- which the volume passes the busiest hour of earlier such days, or 1 if the day itself explains it.
CREATE TEMP TABLE usual_queues AS
WITH
  steps AS (
    SELECT *, level - usual_level AS step, iif(level > usual_level, 1, -1) AS direction,
           iif(lag(hour_number) OVER series = hour_number - 1,
               lag(level - usual_level) OVER series, NULL) AS step_before,
           iif(lead(hour_number) OVER series = hour_number + 1,
               lead(level - usual_level) OVER series, NULL) AS step_after
    FROM queue_changes
    -- Only a queue that is off in some hour needs the window functions.
    WHERE (id, measure) IN (SELECT id, measure FROM queue_changes
                            WHERE level NOT BETWEEN low_level - 0.2 AND high_level + 0.2)
    WINDOW series AS (PARTITION BY id, measure ORDER BY hour_number)),
  noises AS (
    SELECT id, measure,
           coalesce(avg(iif(usual_messages >= 50, deviation, NULL)), avg(deviation)) AS noise
    FROM queue_changes
    GROUP BY id, measure),
  pairs AS (
    SELECT *, (abs(step) + max(coalesce(direction * step_before, 0),
                               coalesce(direction * step_after, 0))) / 2 AS pair_step,
           sqrt(noise * noise + 1 / max(usual_messages, 20)) AS hour_noise
    FROM steps JOIN noises USING (id, measure)
    WHERE level NOT BETWEEN low_level - 0.2 AND high_level + 0.2
      AND NOT (measure = 'volume' AND step < 0 AND lacks_members))
SELECT qsg, qmgr, structure, queue, measure, weeks, direction, pairs.messages, usual_messages,
       coalesce(began, pairs.for_hour) AS began,
       coalesce(stamp, datetime(pairs.for_hour, '+1 hour')) AS stamp,
       coalesce(last_stamp, datetime(pairs.for_hour, '+1 hour')) AS last_stamp,
       exp(level) - 1 AS value, exp(usual_level) - 1 AS usual,
       max(exp(min(low_level, usual_level - 2 * noise)) - 1, 0) AS low,
       exp(max(high_level, usual_level + 2 * noise)) - 1 AS high,
       exp(abs(step)) AS change, exp(pair_step) AS lasting,
       pair_step / (hour_noise * sqrt(1 + 1.5 / weeks)) AS deviations,
       (SELECT min(CASE WHEN direction > 0 AND peak.volume > 0 THEN exp(pairs.level) / peak.volume
                        WHEN s.kind = 'outage' OR (s.kind = 'holiday') = (direction < 0) THEN 1 END)
        FROM special_hours AS s
        LEFT JOIN like_peaks AS peak
          ON (peak.kind, peak.qsg, peak.home, peak.structure, peak.queue)
             = (s.kind, steady.qsg, steady.home, steady.structure, steady.queue)
          AND s.kind <> 'outage'
        WHERE s.period = pairs.for_hour AND s.qsg = steady.qsg AND steady.home IN ('', s.qmgr))
         AS beyond_its_kind
FROM pairs
JOIN steady_queues AS steady USING (id)
JOIN queue_samples AS own ON own.id = pairs.id AND own.for_hour = pairs.for_hour AND weeks_ago = 0;
