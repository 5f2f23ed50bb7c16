queries_sources += files(
  'grouping.c',
  'memo.c',
  'vector.c',
)
