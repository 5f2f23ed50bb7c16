queries_sources += files(
  'acknowledgement.c',
  'night.c',
  'tracking.c',
)
