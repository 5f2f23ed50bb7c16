schema_sources += files(
  'correction.c',
  'going.c',
  'newest.c',
  'retention.c',
  'take_back.c',
)
