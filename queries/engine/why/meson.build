queries_sources += files('causes.c', 'cells.c', 'clues.c', 'explanation.c', 'course.c', 'split.c')
