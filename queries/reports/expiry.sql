-- Which queues hold messages that nobody collects?
--
-- A message is discarded only when a get or the EXPRYINT scan reaches it, which may be long after
-- it expired. Accounting sees what gets discard; queue statistics see the scan's work too. Either
-- trace will do. Where both are on they count the same messages, so the larger figure is taken. For
-- a shared queue use --per qsg; to see whose gets met the messages, use time-on-queue with
-- --application.
--
-- subject Queues
-- rank    expired
-- show    expired valid_puts removed expired_pct max_depth
-- chart   expired
-- empty   no expired message was discarded
-- column  structure
-- count   expired      Expired messages discarded, by the trace that saw more.
-- count   valid_puts   Messages put, by the trace that saw more.
-- count   removed      Messages removed by gets, by the trace that saw more.
-- column  expired_pct  Expired messages as a share of the messages put.
-- column  max_depth    Greatest queue depth seen by accounting or queue statistics.
WITH
  traces AS (
    SELECT period, own_period, qsg, qmgr, queue, member, any_structure, expired_by_gets AS expired,
           expired_by_gets, valid_puts, removed, max_depth, max_queued_us, NULL AS max_age_secs
    FROM work_figures
    UNION ALL
    SELECT period, own_period, qsg, qmgr, queue, member, any_structure, expired, NULL, valid_puts,
           removed, max_depth, NULL, max_age_secs
    FROM queue_status_figures),
  members AS (
    SELECT period, min(own_period) AS start, qsg, qmgr, queue, max(any_structure) AS any_structure,
           max(expired) AS discarded, max(expired_by_gets) AS by_gets, max(valid_puts) AS sent,
           max(removed) AS taken, max(max_depth) AS depth, max(max_queued_us) AS queued,
           max(max_age_secs) AS age
    FROM traces
    GROUP BY period, qsg, qmgr, queue, member)
SELECT min(start) AS period, qsg, qmgr, queue, max(any_structure) AS structure,
       sum(discarded) AS expired, sum(by_gets) AS expired_by_gets, sum(sent) AS valid_puts,
       sum(taken) AS removed, round(100.0 * sum(discarded) / sum(sent), 2) AS expired_pct,
       max(depth) AS max_depth, max(queued) AS max_queued_us, max(age) AS max_age_secs
FROM members
GROUP BY period, qsg, qmgr, queue
HAVING sum(discarded) > 0
ORDER BY expired DESC, qsg, qmgr, queue, period;
