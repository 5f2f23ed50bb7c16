-- Does one member of a group take most of a queue's work?
--
-- It lists shared queues, and private queues that more than one member has used. Shares are among
-- the selected members that used the queue. With --per qsg there is one row for each queue, with
-- the largest shares. For the members' shares of all calls, see api-volume.
--
-- subject Coupling facility
-- per     qsg
-- rank    excess_messages
-- show    members messages message_share_pct put_share_pct get_share_pct
-- chart   message_share_pct
-- grows   excess_messages
-- empty   no queue manager of a known group moved messages on a queue that others could share
-- column  structure
-- column  members  Members of the group that used the queue.
-- column  message_share_pct  The member's share of the queue's messages put and got.
-- column  excess_messages  Messages that the member put and got beyond an even share. If it
--           is the only one, beyond half.
-- column  put_share_pct  The member's share of the messages put to the queue.
-- column  get_share_pct  The member's share of the messages got from the queue.
-- count   cpu_us  CPU time of the opens, closes, gets and puts on the queue.
-- column  cpu_share_pct  The member's share of the CPU time on the queue.
WITH
  shares AS (
    SELECT period, own_period, qsg, queue, qmgr, member, any_structure, messages, valid_puts,
           valid_gets, queue_cpu_us,
           count(*) OVER one_queue AS users,
           sum(messages) OVER one_queue AS all_messages,
           100.0 * valid_puts / sum(valid_puts) OVER one_queue AS put_share,
           100.0 * valid_gets / sum(valid_gets) OVER one_queue AS get_share,
           100.0 * queue_cpu_us / sum(queue_cpu_us) OVER one_queue AS cpu_share
    FROM work_figures
    WHERE qsg <> ''
    WINDOW one_queue AS (PARTITION BY period, qsg, queue))
SELECT min(own_period) AS period, qsg, queue, qmgr,
       max(any_structure) AS structure,
       max(users) AS members,
       sum(messages) AS messages,
       round(max(100.0 * messages / all_messages), 2) AS message_share_pct,
       -- A shared queue that one member has to itself is set against an even split in two.
       round(max(messages - 1.0 * all_messages / max(users, 2))) AS excess_messages,
       sum(valid_puts) AS valid_puts,
       round(max(put_share), 2) AS put_share_pct,
       sum(valid_gets) AS valid_gets,
       round(max(get_share), 2) AS get_share_pct,
       sum(queue_cpu_us) AS cpu_us,
       round(max(cpu_share), 2) AS cpu_share_pct
FROM shares
WHERE all_messages > 0 AND (any_structure <> '' OR users > 1)
GROUP BY shares.period, qsg, queue, qmgr
ORDER BY excess_messages DESC, messages DESC, qsg, queue, qmgr, period;
