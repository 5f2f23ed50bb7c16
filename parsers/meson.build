parsers_sources = []
subdir('base')
subdir('records')
subdir('input')
subdir('sections')

parsers_dependencies = [zlib, unpackers]
parsers = declare_dependency(
  link_with: static_library('parsers', parsers_sources, include_directories: root,
                            dependencies: parsers_dependencies),
  include_directories: root,
  dependencies: parsers_dependencies)
