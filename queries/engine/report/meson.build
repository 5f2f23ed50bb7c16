queries_sources += files(
  'catalogue.c',
  'changes.c',
  'compare.c',
  'info.c',
  'inherit.c',
  'library.c',
  'measured.c',
  'report.c',
  'report_select.c',
  'result_filter.c',
  'sides.c',
  'views.c',
)
