-- Each application's use of each queue in each hour. What a group shares has no home.
SELECT period, qsg, qmgr, iif(structure <> '' AND qsg <> '', '', qmgr) AS home, structure, queue,
       application, min(covers_from) AS began, min(stamp) AS stamp, max(last_stamp) AS last_stamp,
       sum(GET_COUNT) AS gets, sum(TOTAL_VALID_GETS) AS valid_gets,
       sum(TOTAL_VALID_PUTS + TOTAL_VALID_GETS) AS messages,
       sum(3600.0 * (TOTAL_VALID_PUTS + TOTAL_VALID_GETS) / covered_secs) AS messages_per_hour,
       sum(GET_CT_US) AS get_cpu_us, sum(GET_CT_US + PUT_CT_US + PUT1_CT_US) AS cpu_us,
       sum(GET_ET_US + PUT_ET_US + PUT1_ET_US) AS elapsed_us,
       sum(iif(is_suspect, 0, TOTAL_TIME_ON_QUEUE_US)) AS queued_us,
       sum(iif(is_suspect, 0, TOTAL_VALID_GETS)) AS queued_gets, max(channel) AS channel,
       json_group_array(DISTINCT iif(channel <> '', MVS_USERID, ''))
         FILTER (WHERE GET_COUNT > 0) AS getting_users
FROM (SELECT channel, MVS_USERID,
             period, qsg, qmgr, structure, queue, application, covers_from, stamp, last_stamp,
             covered_secs, GET_COUNT, TOTAL_VALID_GETS, TOTAL_VALID_PUTS, GET_CT_US, PUT_CT_US,
             PUT1_CT_US, GET_ET_US, PUT_ET_US, PUT1_ET_US, TOTAL_TIME_ON_QUEUE_US,
             MAX_TIME_ON_QUEUE_US > 3e14 -- As in impossible-queue-use.
               OR TOTAL_TIME_ON_QUEUE_US > max(TOTAL_VALID_GETS, coalesce(GET_VALID, 0), 1)
                                           * (MAX_TIME_ON_QUEUE_US + 3600e6) AS is_suspect
      FROM selected_queues)
WHERE TOTAL_VALID_PUTS >= 0 AND TOTAL_VALID_GETS >= 0
GROUP BY period, qsg, qmgr, structure, queue, application
