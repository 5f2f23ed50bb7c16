parsers_sources += files(
  'archive.c',
  'archive_end.c',
  'base64.c',
  'codecs.c',
  'compressed.c',
  'data_set.c',
  'dictionary.c',
  'micro_focus.c',
  'recognise.c',
  'terse.c',
  'wrapped.c',
  'xmit.c',
)
