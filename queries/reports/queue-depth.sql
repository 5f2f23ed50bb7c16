-- Is a backlog forming?
--
-- Every member reports a shared queue's whole depth, so with --per qsg it is taken once, from the
-- latest record. Private queues of one name, and folded queues, are added up. The change runs from
-- the last record before the period, if that is selected. A partial record gives no age, and no
-- depth for a shared queue.
--
-- subject Queues
-- grows   depth_change
-- by      hour
-- rank    max_depth
-- show    depth depth_change max_depth max_age_secs input_handles
-- chart   max_depth
-- merge   last depth input_handles output_handles
-- column  depth         Messages on the queue at the end of the period.
-- column  depth_change  Rise in the queue's depth over the period.
WITH
  followed AS (
    SELECT period, own_period, qsg, qmgr, queue, disposition, any_structure, held, held_most,
           max_depth, lowest_depth, max_age_secs, input_handles, output_handles, partial_records,
           held - coalesce(lag(held) OVER of_queue, held_first) AS rise,
           lead(period) OVER of_queue IS NOT period AS is_last_depth,
           lead(period) OVER of_member IS NOT period AS is_last_of_member
    FROM queue_status_figures
    WINDOW of_queue AS (PARTITION BY qsg, iif(disposition = 'shared', qmgr, member), queue,
                                     disposition, held IS NULL
                        ORDER BY period, sampled_at, last_seen, member),
           of_member AS (PARTITION BY qsg, member, queue, disposition ORDER BY period, sampled_at)),
  queues AS (
    SELECT min(own_period) AS own_period, qsg, qmgr, queue, disposition,
           max(any_structure) AS any_structure, sum(held) FILTER (WHERE is_last_depth) AS depth,
           sum(rise) AS depth_change,
           max(max(held_most), max(max_depth), sum(held) FILTER (WHERE is_last_depth)) AS max_depth,
           min(lowest_depth) AS lowest_depth, max(max_age_secs) AS max_age_secs,
           sum(input_handles) FILTER (WHERE is_last_of_member) AS input_handles,
           sum(output_handles) FILTER (WHERE is_last_of_member) AS output_handles,
           sum(partial_records) AS partial_records
    FROM followed
    GROUP BY period, qsg, qmgr, queue, disposition)
SELECT own_period AS period, qsg, qmgr, queue, disposition, any_structure AS structure, depth,
       depth_change, max_depth, lowest_depth, max_age_secs, input_handles, output_handles,
       partial_records
FROM queues
ORDER BY max_depth DESC, depth DESC, qsg, qmgr, queue, disposition, period;
