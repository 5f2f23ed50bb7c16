commands += ['export']
cmd_sources += files(
  'columns.c',
  'engines.c',
  'export.c',
  'folder.c',
  'keys.c',
  'pieces.c',
  'report_views.c',
  'rows.c',
  'scripts.c',
  'table_list.c',
)
cmd_sources += custom_target(
  input: 'load.sh', output: 'export_files.c', depfile: 'export_files.d',
  command: [embed, '@OUTPUT@', '@DEPFILE@', 'export_files', '@INPUT@'])
