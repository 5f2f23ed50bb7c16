-- The data manager looks at many more messages than applications ask for.
--
-- A message that is delivered to a callback is not an MQGET. So the requests that would explain the
-- gets are the MQGETs and MQCTLs, or else the messages put, each of which has to be got once.
--
-- severity   note
-- threshold  factor 2 Data manager gets for each such request; more trips it. [ours]
-- threshold  min_gets 1000 Fewest MQGETs in an interval. [ours]
-- symptom-of readlist-scrolling unindexed-gets scanning-gets
-- report     data-manager --by interval
-- plot       data_gets_per_get factor
-- advice     This is only a hint of scanning, since the queue manager's own work counts too.
--            Confirm it with the index-candidates and cf-gets reports.
SELECT period, qsg, qmgr, 'data manager' AS object, began,
       first_seen AS stamp, last_seen AS last_stamp, 1.0 * data_gets / explained AS size,
       printf('%.1f data manager gets for each of %,d MQGETs', data_gets_per_get, gets)
         || iif(explained > gets, printf('; callbacks could explain %,d of the %,d',
                                         explained - gets, data_gets), '') AS evidence,
       'QMST' AS counted_in
FROM (SELECT period, qsg, qmgr, began, first_seen, last_seen, gets, data_gets, data_gets_per_get,
             max(gets + coalesce(controls, 0), data_puts) AS explained
      FROM api_figures)
WHERE gets >= :min_gets AND size > :factor;
