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
queries_sources += files('../why/causes.c', '../why/cells.c', '../why/clues.c', '../why/course.c',
                         '../why/explanation.c', '../why/split.c')
