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
-- column  expired_per_sec     Expired messages per second of the trace that saw more.
-- column  valid_puts_per_sec  Messages put per second of the trace that saw more.
-- column  removed_per_sec     Messages removed per second of the trace that saw more.
WITH
  expiring AS MATERIALIZED (
    SELECT queue FROM work_figures WHERE expired_by_gets > 0
    UNION SELECT queue FROM queue_status_figures WHERE expired > 0),
  -- A lead is above zero where accounting saw more than statistics did.
  traces AS (
    SELECT period, own_period, qsg, qmgr, queue, member, any_structure, 1 AS lead,
           expired_by_gets AS expired, expired_by_gets, valid_puts, removed, max_depth,
           max_queued_us, NULL AS max_age_secs
    FROM work_figures
    UNION ALL
    SELECT period, own_period, qsg, qmgr, queue, member, any_structure, -1, expired, NULL,
           valid_puts, removed, max_depth, NULL, max_age_secs
    FROM queue_status_figures),
  members AS (
    SELECT period, min(own_period) AS start, qsg, qmgr, queue, max(any_structure) AS any_structure,
           max(expired) AS discarded, max(expired_by_gets) AS by_gets, max(valid_puts) AS sent,
           max(removed) AS taken, max(max_depth) AS depth, max(max_queued_us) AS queued,
           max(max_age_secs) AS age, sum(lead * expired) AS discarded_lead,
           sum(lead * valid_puts) AS sent_lead, sum(lead * removed) AS taken_lead
    FROM traces
    WHERE queue IN expiring
    GROUP BY period, qsg, qmgr, queue, member),
  accounting AS (SELECT period, qsg, qmgr, covered_secs AS by_tasks FROM work_figures),
  statistics AS (SELECT period, qsg, qmgr, covered_secs AS by_queues FROM queue_status_figures)
SELECT min(start) AS period, qsg, qmgr, queue, max(any_structure) AS structure,
       sum(discarded) AS expired, sum(by_gets) AS expired_by_gets, sum(sent) AS valid_puts,
       sum(taken) AS removed, round(100.0 * sum(discarded) / sum(sent), 2) AS expired_pct,
       max(depth) AS max_depth, max(queued) AS max_queued_us, max(age) AS max_age_secs,
       round(total(discarded) / iif(sum(discarded_lead) > 0, by_tasks, by_queues), 9)
         AS expired_per_sec,
       round(sum(sent) / iif(sum(sent_lead) > 0, by_tasks, coalesce(by_queues, by_tasks)), 9)
         AS valid_puts_per_sec,
       round(sum(taken) / iif(sum(taken_lead) > 0, by_tasks, coalesce(by_queues, by_tasks)), 9)
         AS removed_per_sec
FROM members
LEFT JOIN accounting USING (period, qsg, qmgr)
LEFT JOIN statistics USING (period, qsg, qmgr)
GROUP BY period, qsg, qmgr, queue
HAVING sum(discarded) > 0
ORDER BY expired DESC, qsg, qmgr, queue, period;
