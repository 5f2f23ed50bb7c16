schema_sources += files(
  'accumulator.c',
  'coverage.c',
  'dynamic.c',
  'rebuild.c',
  'summarise.c',
  'totals.c',
  'verify.c',
)
