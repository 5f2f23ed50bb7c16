-- Which queues carry the work?
--
-- CPU time is that of the opens, closes, gets and puts; commits belong to no queue, and are in
-- application-cost. A message that is put and then got counts twice among the messages.
--
-- subject Queues
-- rank    cpu_us
-- show    valid_puts valid_gets cpu_us cpu_per_message_us max_depth
-- chart   messages
SELECT period, qsg, qmgr, queue, any_structure AS structure, opened_as, messages, puts, put1s,
       valid_puts, gets, valid_gets, opens, put_bytes, get_bytes, mean_message_bytes,
       persistent_pct, queue_cpu_us AS cpu_us, queue_cpu_per_message_us AS cpu_per_message_us,
       cpu_per_put_us, cpu_per_get_us, max_depth
FROM work_figures
ORDER BY queue_cpu_us DESC, messages DESC, qsg, qmgr, queue, period;
