schema_sources = files(
  'database.c',
  'database_file.c',
  'layout.c',
  'packing.c',
  'placement.c',
  'shape.c',
  'sharing.c',
  'sql.c',
  'stores.c',
  'structure.c',
  'view_skipping.c',
)
subdir('load')
subdir('rollup')
subdir('history')
foreach folder : ['sql', 'tables', 'migrations']
  schema_sources += custom_target(folder, output: folder + '_files.c', depfile: folder + '.d',
    command: [embed, '@OUTPUT@', '@DEPFILE@', 'schema_' + folder,
              meson.current_source_dir() / folder])
endforeach

schema = declare_dependency(
  link_with: static_library('schema', schema_sources,
                            dependencies: [parsers, sqlite, threads, xxhash]),
  dependencies: [parsers, sqlite, threads, math])
