-- Each application's use of each queue in each hour. What a group shares has no home.
SELECT period, qsg, qmgr, owner AS home, structure, queue, application, min(began) AS began,
       min(first_seen) AS stamp, max(last_seen) AS last_stamp, sum(gets) AS gets,
       sum(valid_gets) AS valid_gets, sum(messages) AS messages,
       sum(3600.0 * messages / covered_secs) AS messages_per_hour, sum(get_cpu_us) AS get_cpu_us,
       sum(get_cpu_us + put_cpu_us) AS cpu_us, sum(get_us + put_wait_us + put_cpu_us) AS elapsed_us,
       coalesce(sum(queued_us), 0) AS queued_us,
       sum(iif(timed_messages = 0 AND queued_us > 0, valid_gets, timed_messages)) AS queued_gets,
       max(channel) AS channel,
       json_group_array(DISTINCT iif(channel <> '', user, '')) FILTER (WHERE gets > 0)
         AS getting_users
FROM work_figures
GROUP BY period, qsg, qmgr, structure, queue, application
