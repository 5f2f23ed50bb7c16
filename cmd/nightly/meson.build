commands += 'nightly'
cmd_sources += files(
  'delivery.c',
  'folders.c',
  'handover.c',
  'job.c',
  'mail.c',
  'news.c',
  'nightly.c',
  'nights.c',
  'shrinkage.c',
)
