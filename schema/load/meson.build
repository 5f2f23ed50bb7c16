schema_sources += files(
  'duplicates.c',
  'feed.c',
  'inserter.c',
  'ledger.c',
  'load.c',
  'membership.c',
  'overflow.c',
  'row.c',
  'store.c',
  'summarised.c',
)
