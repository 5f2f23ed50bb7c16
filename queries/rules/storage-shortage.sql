-- The queue manager ran short of storage.
--
-- severity   warning, critical
-- threshold  contractions 0 Times in an interval that pools were shrunk; more trips it. [ours]
-- threshold  emergencies 0 Critical shortages and abends in an interval; more is critical. [ours]
-- report     storage --by interval
-- plot       short_on_storage
-- advice     CSQY220I in the job log shows what is in use. Check the region size. At a quiet time,
--            move buffer pools above the bar with LOCATION(ABOVE), once MEMLIMIT has room for them.
SELECT qsg, qmgr, 'storage' AS object, stamp, secs, covers_from AS began,
       iif(SOS_SET + SOS_ABEND > :emergencies, 'critical', 'warning') AS severity,
       SOS_CONTRACTIONS + SOS_SET + SOS_ABEND AS size,
       printf('%s, %s and %s', counted(SOS_CONTRACTIONS, 'contraction'),
              counted(SOS_SET, 'critical shortage'), counted(SOS_ABEND, 'abend')) AS evidence,
       'QSST' AS counted_in
FROM selected_qsst
WHERE SOS_CONTRACTIONS > :contractions OR SOS_SET + SOS_ABEND > :emergencies;
