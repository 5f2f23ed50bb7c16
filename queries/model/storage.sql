-- The queue manager's own storage.
--
-- The region below the 2 GB bar fills from both ends, with user storage and with system storage, so
-- both count as used.
SELECT
  -- max level: Size of the queue manager's region below the bar.
  REGION_31_SIZE / 1048576.0 AS region_31_mb,
  -- max level: Most 31-bit storage that the queue manager used.
  -- limit region_31_mb
  -- resource storage, MB
  -- judge called storage bound 80 critical 90 [ours]
  -- advice CSQY220I in the job log shows what is in use. Move buffer pools above the bar with
  --     LOCATION(ABOVE). If it climbs with no more work, it is a leak: look for an APAR, and plan a
  --     restart.
  -- report storage
  -- symptom-of running-out storage-shortage
  PEAK_31_BYTES / 1048576.0 AS peak_31_mb,
  -- max level: The queue manager's peak 31-bit storage, as a share of its region.
  100.0 * peak_31_mb / region_31_mb AS peak_31_pct,
  -- max level: The queue manager's peak 31-bit user storage, as a share of its region.
  100.0 * USER_31_ALLOC / REGION_31_SIZE AS peak_user_31_pct,
  -- first step: 31-bit storage in the first record.
  FIRST_31_BYTES AS first_31_bytes,
  -- last step: 31-bit storage in the last record.
  LAST_31_BYTES AS last_31_bytes,
  -- sum step: Records.
  ROW_COUNT AS readings,

  -- max level: Most storage that the queue manager had allocated above the bar. Not all of it
  --     counts against MEMLIMIT.
  TOTAL_OBJECT_SIZE / 1048576.0 AS peak_64_mb,
  -- max level: The queue manager's limit on 64-bit storage (MEMLIMIT); empty if it has none.
  iif(MEMLIMIT > 0 AND MEMLIMIT < 17592186040320, MEMLIMIT, NULL) AS limit_64_mb,
  -- With less allocated than the limit, no storage left means that none was recorded.
  -- max level: Most 64-bit storage that counted against MEMLIMIT; empty if there is no limit.
  -- limit limit_64_mb
  -- resource storage above the bar, MB
  -- judge likewise bound 80 critical 90 [ours]
  -- advice Raise MEMLIMIT, or shrink buffer pools and SMDS buffers. Deep indexed queues use this
  --     storage too.
  iif(AVAIL_64 / 1048576.0 BETWEEN 0 AND limit_64_mb AND (AVAIL_64 > 0 OR peak_64_mb >= MEMLIMIT),
      MEMLIMIT - AVAIL_64 / 1048576.0, NULL) AS peak_limited_64_mb,
  -- max level: The queue manager's peak 64-bit storage, as a share of MEMLIMIT.
  100.0 * peak_limited_64_mb / MEMLIMIT AS peak_64_pct
FROM selected_qsrs;

SELECT
  -- sum failure: Times that storage pools were shrunk because storage ran short.
  -- judged-by storage-shortage
  SOS_CONTRACTIONS AS contractions,
  -- sum failure: Times that storage was critically short.
  -- judged-by storage-shortage
  SOS_SET AS critical_shortages,
  -- sum failure: Abends for lack of storage.
  -- judged-by storage-shortage
  SOS_ABEND AS storage_abends,
  -- sum failure: Storage contractions, critical shortages and abends, added up; it should be 0.
  -- unjudged Each of its parts is judged apart.
  contractions + critical_shortages + storage_abends AS short_on_storage,
  -- sum failure: Requests for storage that z/OS refused.
  -- judge likewise bound 0 [ours]
  -- advice Check REGION and MEMLIMIT against what CSQY220I in the job log shows to be in use.
  NONZERO_RETURN_CODE AS refused_storage_requests
FROM selected_qsst;
