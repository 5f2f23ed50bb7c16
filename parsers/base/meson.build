parsers_sources += files(
  'amounts.c',
  'array.c',
  'clock.c',
  'ebcdic.c',
  'error.c',
)
parsers_sources += custom_target(output: 'text_tables.c',
  command: [python, files('../../scripts/text_tables.py'), '@OUTPUT@'])

if is_windows
  parsers_sources += files('platform_windows.c', 'platform_windows_files.c')
else
  parsers_sources += files('platform_posix.c')
endif
