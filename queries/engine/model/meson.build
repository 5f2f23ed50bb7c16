queries_sources += files(
  'choice.c',
  'mention.c',
  'mention_sql.c',
  'model.c',
  'observed.c',
  'remembered.c',
  'unit.c',
)
