-- What does one task of each application spend?
--
-- A task is one run of a CICS transaction, an IMS program or a job, or one instance of a channel. A
-- long task's records are added up. Figures are means for one task, unless they are percentiles.
-- A wait is elapsed time that was not CPU time, and a get's includes waiting for a message.
--
-- subject Applications
-- rank    cpu_per_task_us
-- show    tasks calls_per_task cpu_per_task_us median_us p95_us p99_us
-- grows   tasks
-- empty   no task made an MQ call
-- suggest for an application's single tasks: smfq report slowest-tasks --application NAME
-- key     period
-- key     qsg
-- key     qmgr
-- key     application
-- column  tasks                    Tasks that made MQ calls.
-- column  calls_per_task           MQ calls of one task.
-- column  cpu_per_task_us          CPU time of one task inside MQ calls.
-- column  wait_per_task_us         Time that one task waited inside MQ calls.
-- column  median_us                Time in MQ that half of the tasks stayed within.
-- column  p95_us                   Time in MQ that 95% of the tasks stayed within.
-- column  p99_us                   Time in MQ that 99% of the tasks stayed within.
-- column  gets_per_task            MQGET calls of one task.
-- column  get_cpu_per_task_us      CPU time of one task's gets.
-- column  get_wait_per_task_us     Time that one task's gets waited.
-- column  puts_per_task            MQPUT and MQPUT1 calls of one task.
-- column  put_cpu_per_task_us      CPU time of one task's puts.
-- column  put_wait_per_task_us     Time that one task's puts waited.
-- column  opens_per_task           MQOPEN calls of one task.
-- column  open_cpu_per_task_us     CPU time of one task's opens and closes.
-- column  open_wait_per_task_us    Time that one task's opens and closes waited.
-- column  commits_per_task         Commits of one task.
-- column  commit_cpu_per_task_us   CPU time of one task's prepares, commits and backouts.
-- column  commit_wait_per_task_us  Time that one task's prepares, commits and backouts waited.
WITH
  each_task AS (
    SELECT period, qsg, qmgr, application, round(sum(elapsed_us)) AS spent
    FROM (SELECT period, qsg, qmgr, member, application, task_id AS id, elapsed_us, calls
          FROM work_figures)
    LEFT JOIN (SELECT TASK_ID AS id, CORREL FROM every_wtas) USING (id)
    GROUP BY period, qsg, qmgr, application, member, iif(trim(CORREL, '0') <> '', CORREL, id)
    HAVING sum(calls) > 0),
  spread AS (
    SELECT period, qsg, qmgr, application, count(*) AS tasks,
           min(spent) FILTER (WHERE reached >= 0.5) AS median_us,
           min(spent) FILTER (WHERE reached >= 0.95) AS p95_us,
           min(spent) FILTER (WHERE reached >= 0.99) AS p99_us
    FROM (SELECT *, cume_dist() OVER (PARTITION BY period, qsg, qmgr, application ORDER BY spent)
                      AS reached FROM each_task)
    GROUP BY period, qsg, qmgr, application)
SELECT period, qsg, qmgr, application, tasks,
       round(1.0 * calls / tasks, 2) AS calls_per_task,
       round(1.0 * cpu_us / tasks, 2) AS cpu_per_task_us,
       round(1.0 * waited_us / tasks, 2) AS wait_per_task_us,
       median_us, p95_us, p99_us,
       round(1.0 * gets / tasks, 2) AS gets_per_task,
       round(1.0 * get_cpu_us / tasks, 2) AS get_cpu_per_task_us,
       round(1.0 * max(0, get_us - get_cpu_us) / tasks, 2) AS get_wait_per_task_us,
       round(1.0 * puts / tasks, 2) AS puts_per_task,
       round(1.0 * put_cpu_us / tasks, 2) AS put_cpu_per_task_us,
       round(1.0 * max(0, put_wait_us) / tasks, 2) AS put_wait_per_task_us,
       round(1.0 * opens / tasks, 2) AS opens_per_task,
       round(1.0 * open_cpu_us / tasks, 2) AS open_cpu_per_task_us,
       round(1.0 * max(0, open_wait_us + close_wait_us) / tasks, 2) AS open_wait_per_task_us,
       round(1.0 * commits / tasks, 2) AS commits_per_task,
       round(1.0 * commit_cpu_us / tasks, 2) AS commit_cpu_per_task_us,
       round(1.0 * max(0, prepare_us + commit_us + backout_us - commit_cpu_us) / tasks, 2)
         AS commit_wait_per_task_us
FROM spread JOIN work_figures USING (period, qsg, qmgr, application)
ORDER BY cpu_per_task_us DESC, qsg, qmgr, application, period;
