parsers_sources += files(
  'folder.c',
  'input.c',
  'reader.c',
  'source.c',
  'spoils.c',
  'spool.c',
  'stream.c',
)
subdir('containers')
subdir('framings')
