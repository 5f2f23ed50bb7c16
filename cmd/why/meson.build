commands += ['why']
cmd_sources += files('sentences.c', 'telling.c', 'why.c')
