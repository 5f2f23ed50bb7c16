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
SELECT qsg, qmgr, structure, structure AS object, stamp, secs, covers_from AS began,
       STRUCTURE_FULL AS size, STRUCTURE_FULL AS failed_calls,
       printf('%s from %s found it full, with up to %,d entries and %,d elements in use',
              counted(STRUCTURE_FULL, 'request'), qmgr, MAX_IN_USE_ENTRIES, MAX_IN_USE_ELEMENTS)
         AS evidence,
       'QEST' AS counted_in
FROM selected_qest
WHERE STRUCTURE_FULL > :times;
