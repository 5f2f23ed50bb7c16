-- Statistics give more free buffers or pages than there are, or fewer than none.
--
-- severity   suspect
-- adds       up
-- report     buffer-pools pool --by interval
-- advice     Disregard the use of this pool or page set in these intervals, unless it was resized
--            then. If it goes on, check how the dump was transferred.
SELECT qsg, qmgr, pool, NULL AS pageset, 'buffer pool ' || pool AS object, stamp, secs,
       covers_from AS began,
       NULL AS report, 1 AS size,
       printf('%,d of its %,d buffers are said to be free', LOWEST_STEALABLE, BUFFER_COUNT)
         AS evidence
FROM selected_qpst
WHERE BUFFER_COUNT > 0 AND LOWEST_STEALABLE NOT BETWEEN 0 AND BUFFER_COUNT
UNION ALL
SELECT qsg, qmgr, NULL, pageset, 'page set ' || pageset, stamp, secs, covers_from,
       'page-sets pageset --by interval', 1,
       printf('%,d of its %,d pages are said to be free', UNUSED_PAGES, TOTAL_PAGES)
FROM selected_qis1
WHERE TOTAL_PAGES > 0 AND UNUSED_PAGES > TOTAL_PAGES;
