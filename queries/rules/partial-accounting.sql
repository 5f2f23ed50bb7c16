-- Task records lack much of the work that statistics count, so what is built on them is too low.
--
-- Only time in which the queue manager wrote task records is judged. The hours on either side have
-- to bear an hour out, since the two traces cut their intervals at different times. Statistics may
-- count a get that waits twice, and the queue manager makes some gets of its own.
--
-- severity   warning
-- threshold  puts_pct 80 Share of the puts that task records hold; less trips it. [ours]
-- threshold  gets_pct 40 The same for gets. [ours]
-- threshold  min_puts 1000 Fewest missing puts in an hour. [ours]
-- threshold  min_gets 10000 Fewest missing gets in an hour. [ours]
-- by         hour
-- adds       up
-- track      absence
-- needs      SELECT qmgr FROM selected_tasks INTERSECT SELECT qmgr FROM selected_qmst
-- empty      No task records, or no message manager statistics to hold them against
-- only-if    SELECT 1 FROM selected_qmst
-- report     api-volume --by hour
-- plot       calls_per_sec
-- advice     Check ACCTQ on the queue manager and on its busy queues; a change holds from a queue's
--            next open. A task that was running before the trace started may write no records until
--            it reconnects.
WITH
  hours AS (
    SELECT period, qsg, qmgr, min(began) AS began, max(ended) AS ended,
           total(puts) AS puts, total(gets) AS gets, total(task_puts) AS task_puts,
           total(task_gets) AS task_gets,
           min(1, 86400 * (julianday(max(task_to)) - julianday(min(task_from))) / total(secs))
             AS traced
    FROM (SELECT period, qsg, qmgr, began, ended, covered_secs AS secs, puts, gets,
                 NULL AS task_from, NULL AS task_to, 0 AS task_puts, 0 AS task_gets
          FROM api_figures
          WHERE began IS NOT NULL
          UNION ALL
          SELECT period, qsg, qmgr, NULL, NULL, 0, 0, 0, began, ended, puts, gets
          FROM work_figures
          WHERE commits IS NOT NULL)
    GROUP BY period, qsg, qmgr
    HAVING traced > 0),
  judged AS (
    SELECT *, traced * puts - task_puts >= :min_puts
                AND 100 * task_puts < :puts_pct * traced * puts
                AND 100 * sum(task_puts) OVER near < :puts_pct * sum(traced * puts) OVER near
              OR traced * gets - task_gets >= :min_gets
                AND 100 * task_gets < :gets_pct * traced * gets
                AND 100 * sum(task_gets) OVER near < :gets_pct * sum(traced * gets) OVER near
                AS is_short,
           min(task_puts, puts) + min(task_gets, gets) AS covered
    FROM hours
    WINDOW near AS (PARTITION BY qsg, qmgr ORDER BY period
                    ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING)),
  -- It reads the records themselves, so that it costs nothing unless an hour falls short.
  lacking AS MATERIALIZED (
    SELECT period AS hour, qmgr AS owner, queue, sum(messages) AS messages
    FROM (SELECT period, qmgr, queue, PUT + PUT1 + GET AS messages, 0 AS calls FROM selected_qqst
          UNION ALL
          SELECT period, qmgr, queue, 0, PUT_COUNT + PUT1_COUNT + GET_COUNT FROM selected_queues)
    GROUP BY period, qmgr, queue
    HAVING sum(calls) < sum(messages) / 2)
SELECT qsg, qmgr, 'accounting' AS object, began, ended AS stamp,
       100 - 100 * covered / (puts + gets) AS size,
       printf('Task records cover %.0f%% of the %,d puts and gets that statistics count',
              100 * covered / (puts + gets), round(puts + gets))
         || coalesce((SELECT '; they lack the work of ' || group_concat(queue, ', ')
                      FROM (SELECT queue FROM lacking
                            WHERE hour = period AND owner = qmgr AND messages > (puts + gets) / 50
                            ORDER BY messages DESC, queue LIMIT 5)), '') AS evidence
FROM judged
WHERE is_short;
