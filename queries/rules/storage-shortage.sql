-- The queue manager ran short of storage.
--
-- severity   warning, critical
-- threshold  contractions 0 Times in an interval that pools were shrunk; more trips it. [ours]
-- threshold  emergencies 0 Critical shortages and abends in an interval; more is critical. [ours]
-- report     storage --by interval
-- plot       short_on_storage
-- advice     CSQY220I in the job log shows what is in use. Check the region size. At a quiet time,
--            move buffer pools above the bar with LOCATION(ABOVE), once MEMLIMIT has room for them.
SELECT period, qsg, qmgr, 'storage' AS object, began,
       first_seen AS stamp, last_seen AS last_stamp, short_on_storage AS size, 'QSST' AS counted_in,
       iif(critical_shortages + storage_abends > :emergencies, 'critical', 'warning') AS severity,
       printf('%s, %s and %s', counted(contractions, 'contraction'),
              counted(critical_shortages, 'critical shortage'), counted(storage_abends, 'abend'))
         AS evidence
FROM storage_figures
WHERE contractions > :contractions OR critical_shortages + storage_abends > :emergencies;
