queries_sources += files(
  'absent.c',
  'acknowledgement.c',
  'identity.c',
  'night.c',
  'sighting.c',
  'tracker.c',
  'tracking.c',
  'work.c',
)
