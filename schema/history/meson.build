schema_sources += files(
  'compaction.c',
  'correction.c',
  'going.c',
  'newest.c',
  'retention.c',
  'take_back.c',
)
