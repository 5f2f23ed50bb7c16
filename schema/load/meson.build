schema_sources += files(
  'duplicates.c',
  'feed.c',
  'inserter.c',
  'ledger.c',
  'load.c',
  'membership.c',
  'names.c',
  'overflow.c',
  'row.c',
  'store.c',
  'summarised.c',
)
