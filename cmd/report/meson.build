commands += ['report', 'compare']
cmd_sources += files(
  'accounts.c',
  'all.c',
  'compare.c',
  'compare_all.c',
  'crowd.c',
  'held_sheet.c',
  'help.c',
  'library.c',
  'measuring.c',
  'mistakes.c',
  'printing.c',
  'report.c',
  'results.c',
)
