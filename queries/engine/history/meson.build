queries_sources += files('derived.c')
