commands += ['report', 'compare']
cmd_sources += files(
  'all.c',
  'compare.c',
  'compare_all.c',
  'held_sheet.c',
  'help.c',
  'library.c',
  'measuring.c',
  'mistakes.c',
  'report.c',
  'results.c',
)
