-- Task records give a queue a count below zero, or a time on queue that cannot be true.
--
-- A negative time reads as more than ten years. A task's mean cannot be well above its longest.
--
-- severity   suspect
-- by         15m
-- report     queue-summary queue --by 15m
-- advice     The rules and time-on-queue leave these figures out, and judge the rest. For times,
--            check that the clocks of the putting and getting systems agree. For counts, check how
--            the dump was transferred.
SELECT qsg, qmgr, structure, queue, queue AS object, began, first_seen AS stamp,
       last_seen AS last_stamp, queue_uses AS size,
       iif(least_count < 0, NULL, 'time-on-queue queue --by 15m --wide') AS report,
       iif(least_count < 0, printf('%,d messages are said to have been put or got', least_count),
           printf('A time on the queue is given as %s', time_span(claimed_us))) AS evidence
FROM (SELECT period, qsg, owner, writers AS qmgr, structure, queue, began, first_seen, last_seen,
             queue_uses, least_count, claimed_us
      FROM work_figures
      WHERE is_suspect);
