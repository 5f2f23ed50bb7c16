-- What does each kind of call on a queue cost, and how long does it wait?
--
-- A wait is elapsed time that is not CPU time. A get's wait for a message is left out. A message of
-- over 32 KB counts once for each 32 KB, so that large messages do not pass for slow calls.
--
-- subject Queues
-- rank    queue_cpu_us
-- show    cpu_per_sized_put_us cpu_per_sized_get_us mean_put_wait_us mean_get_wait_us
--         mean_open_wait_us failed_puts
-- chart   queue_cpu_us
-- empty   no task record names a queue
SELECT period, qsg, qmgr, queue, puts, failed_puts, cpu_per_sized_put_us, mean_put_wait_us, gets,
       cpu_per_sized_get_us, mean_get_wait_us, opens, cpu_per_open_us, mean_open_wait_us,
       open_lock_us, mean_close_wait_us, cpu_per_inquiry_us, mean_inquiry_us, queue_cpu_us
FROM work_figures
ORDER BY queue_cpu_us DESC, qsg, qmgr, queue, period;
