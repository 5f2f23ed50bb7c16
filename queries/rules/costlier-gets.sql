-- Gets from a queue cost far more CPU than they did in the baseline.
--
-- With --baseline auto, each earlier week has a costliest hour on that weekday, and their median
-- counts.
--
-- severity   warning
-- threshold  factor 3 CPU for each get, over that of the baseline's costliest hour; more trips it.
--            [ours]
-- threshold  min_gets 1000 Fewest gets in an hour. [ours]
-- threshold  min_cpu_ms 500 Fewer gets count too if they take this much CPU. [ours]
-- threshold  except SYSTEM.* Queues to leave out. [ours]
-- by         hour
-- symptom-of readlist-scrolling scanning-gets unindexed-gets
-- needs      SELECT qmgr FROM baseline_qmgrs
-- empty      Too few task records in the baseline or outside it
-- blame      CPU of the gets: get_cpu_us
-- report     valid-gets queue --per qsg --by hour --wide
-- next       slowest-tasks queue application
-- plot       cpu_per_get_us
-- advice     Find what changed: a deeper queue that is searched, a new selector, larger messages,
--            or messages that now come from disk.
WITH
  hours AS MATERIALIZED (
    SELECT weeks_ago, coalesce(date(for_hour), '') AS day, qsg, home, structure, queue,
           group_concat(DISTINCT qmgr) AS qmgr, min(began) AS began, min(stamp) AS stamp,
           max(last_stamp) AS last_stamp, sum(gets) AS gets,
           total(get_cpu_us) / sum(gets) AS cpu_us,
           sum(gets) >= :min_gets OR sum(get_cpu_us) >= 1000 * :min_cpu_ms AS is_large
    FROM queue_hours
    WHERE gets > 0
    GROUP BY weeks_ago, period, qsg, home, structure, queue),
  -- Where no hour was large, all of them together stand for one.
  weeks AS (
    SELECT day, qsg, home, queue,
           coalesce(max(iif(is_large, cpu_us, NULL)), sum(cpu_us * gets) / sum(gets)) AS cpu_us
    FROM hours
    WHERE weeks_ago > 0
    GROUP BY day, qsg, home, queue, weeks_ago
    HAVING max(is_large) OR sum(gets) >= :min_gets / 10),
  usual AS MATERIALIZED (
    SELECT day AS usual_day, qsg, home, queue, median(cpu_us) AS usual_us
    FROM weeks
    GROUP BY day, qsg, home, queue
    HAVING day = '' OR count(*) >= 3)
SELECT qsg, qmgr, structure, queue, queue AS object, began, stamp, last_stamp,
       cpu_us / usual_us AS size, (cpu_us - usual_us) * gets AS extra_cpu_us,
       printf('%s of CPU for each of %,d gets, against at most %s in %s',
              time_span(cpu_us), gets, time_span(usual_us),
              iif(usual_day = '', 'the baseline', 'a usual week')) AS evidence
FROM hours JOIN usual USING (qsg, home, queue)
WHERE weeks_ago = 0 AND usual_day IN ('', day) AND is_large AND cpu_us / usual_us > :factor
  AND NOT matches(queue, :except);
