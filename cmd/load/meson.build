commands += ['load']
cmd_sources += files(
  'calendar.c',
  'cells.c',
  'limits.c',
  'load.c',
  'qsg_map.c',
  'service_map.c',
  'summary.c',
)
