-- Task records give a count of commits or backouts below zero.
--
-- severity   suspect
-- adds       up
-- by         15m
-- report     application-cost application --by 15m --wide
-- advice     The rule on backouts leaves these records out, and judges the rest. If it goes on,
--            check how the dump was transferred.
SELECT qsg, qmgr, application, application AS object,
       min(stamp) AS stamp, max(last_stamp) AS last_stamp, min(covers_from) AS began,
       sum(ROW_COUNT) AS size,
       printf('It is said to have made %,d commits and %,d backouts', sum(COMMIT_COUNT),
              sum(BACKOUT_COUNT)) AS evidence
FROM selected_tasks
WHERE COMMIT_COUNT < 0 OR BACKOUT_COUNT < 0
GROUP BY period, qsg, qmgr, application;
