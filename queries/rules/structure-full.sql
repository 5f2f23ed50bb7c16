-- A CF structure was full, and puts to its queues failed.
--
-- severity   critical
-- threshold  times 0 Requests in an interval that found it full; more trips it. [ours]
-- symptom-of readlist-scrolling
-- absent     No CF statistics, which only members of a queue sharing group write
-- report     cf-structures structure --by interval
-- plot       times_full
-- advice     Drain its deep queue. Enlarge the structure (SETXCF START,ALTER), up to the size in
--            the CFRM policy. Offloading to shared message data sets makes room for later messages
--            only.
SELECT period, qsg, qmgr, structure, structure AS object, began,
       first_seen AS stamp, last_seen AS last_stamp, times_full AS size, times_full AS failed_calls,
       printf('%s from %s found it full, with up to %,d entries and %,d elements in use',
              counted(times_full, 'request'), qmgr, peak_entries, peak_elements) AS evidence,
       'QEST' AS counted_in
FROM structure_figures
WHERE times_full > :times;
