queries_sources = []
subdir('engine/sql')
subdir('engine/memo')
subdir('engine/select')
subdir('engine/model')
subdir('engine/steps')
subdir('engine/jobs')
subdir('engine/report')
subdir('engine/why')
subdir('engine/history')
subdir('engine/check')
subdir('engine/db2')
subdir('engine/script')
foreach folder : ['baselines', 'info', 'model', 'model/derived', 'reports', 'rules', 'steps', 'views']
  name = folder.split('/')[-1]
  queries_sources += custom_target(name, output: name + '_files.c', depfile: name + '.d',
    command: [embed, '@OUTPUT@', '@DEPFILE@', 'queries_' + name,
              meson.current_source_dir() / folder])
endforeach

queries = declare_dependency(
  link_with: static_library('queries', queries_sources, dependencies: [schema, xxhash]),
  dependencies: [schema, math])
