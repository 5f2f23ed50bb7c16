-- The channel initiator's channels and storage, and their limits.
SELECT
  -- max level: Highest limit on active channels (ACTCHL).
  ACTIVE_CHL_MAX AS active_limit,
  -- max level: Most channels active at once.
  -- limit active_limit
  -- resource active channels, channels
  -- judged-by channel-limit
  ACTIVE_CHL_HIGH_WATER AS peak_active_channels,
  -- max level: Highest limit on current channels (MAXCHL).
  CURRENT_CHL_MAX AS current_limit,
  -- max level: Most channels current at once, retrying and stopped ones included.
  -- limit current_limit
  -- resource current channels, channels
  -- judged-by channel-limit
  CURRENT_CHL_HIGH_WATER AS peak_current_channels,
  -- max level: Highest limit on channels that use TCP/IP (TCPCHL).
  MAX_TCP_CHL AS tcp_limit,
  -- max level: Most channels current at once; SMF does not tell those of TCP/IP from the rest.
  -- limit tcp_limit
  -- resource TCP channels, channels
  -- judged-by channel-limit
  CURRENT_CHL_HIGH_WATER AS peak_tcp_channels,
  -- max level: Most active channels, as a share of their limit.
  100.0 * peak_active_channels / active_limit AS peak_active_pct,
  -- max level: Most current channels, as a share of their limit.
  100.0 * peak_current_channels / current_limit AS peak_current_pct,
  -- max level: Most current channels, as a share of the limit on those that use TCP/IP.
  100.0 * peak_tcp_channels / tcp_limit AS peak_tcp_pct,

  -- SMF lacks the size of this region. IBM says that it is unlikely to be over 1.6 GB.
  -- max level: Most 31-bit storage that the channel initiator used.
  -- limit 1600
  -- resource CHINIT storage below the bar, MB
  -- judge called channel_initiator_storage bound 80 critical 95 [ours]
  -- advice CSQX004I in its job log shows what is in use. Storage grows with channels and with the
  --     size of their messages, so cap clients with MAXINST and MAXMSGL. If it climbs with no more
  --     channels, it is a leak: look for an APAR, and plan a restart.
  -- report storage
  -- symptom-of running-out
  STORAGE_USAGE_31 AS chinit_peak_31_mb,
  -- max level: The channel initiator's limit on 64-bit storage; empty if it has none.
  iif(STORAGE_LIMIT_64 < 17592186040320, STORAGE_LIMIT_64, NULL) AS chinit_limit_64_mb,
  -- max level: Most 64-bit storage that the channel initiator used.
  -- limit chinit_limit_64_mb
  -- resource CHINIT storage, MB
  -- judge likewise bound 80 critical 95 [ours]
  -- advice Raise the channel initiator's MEMLIMIT, or cap clients with MAXINST and MAXMSGL.
  STORAGE_USAGE_64 AS chinit_peak_64_mb,
  -- max level: The channel initiator's peak 64-bit storage, as a share of any limit.
  100.0 * chinit_peak_64_mb / chinit_limit_64_mb AS chinit_peak_64_pct,
  -- first step: 31-bit storage in the first record.
  FIRST_STORAGE_31 AS first_31_mb,
  -- last step: 31-bit storage in the last record.
  LAST_STORAGE_31 AS last_31_mb,
  -- first step: 64-bit storage in the first record.
  FIRST_STORAGE_64 AS first_64_mb,
  -- last step: 64-bit storage in the last record.
  LAST_STORAGE_64 AS last_64_mb,
  -- sum step: Records.
  ROW_COUNT AS readings
FROM selected_qcct;
