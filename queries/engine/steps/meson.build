queries_sources += files(
  'levels.c',
  'steps.c',
)
