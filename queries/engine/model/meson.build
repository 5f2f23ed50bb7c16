queries_sources += files(
  'mention.c',
  'mention_sql.c',
  'model.c',
  'observed.c',
)
