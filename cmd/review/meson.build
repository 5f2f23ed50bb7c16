cmd_sources += files(
  'answer.c',
  'capacity.c',
  'changes.c',
  'configuration.c',
  'document.c',
  'findings.c',
  'gaps.c',
  'review.c',
  'summary.c',
  'usage.c',
)
commands += 'review'
