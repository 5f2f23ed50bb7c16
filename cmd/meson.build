cmd_sources = files('commands.c')

# A folder adds the name of each NAME_command that it defines. This is their order in the help.
commands = []
foreach folder : ['load', 'report', 'why', 'check', 'review', 'nightly', 'query', 'show', 'inspect', 'history',
                  'export', 'convert', 'dumps', 'anonymise', 'cli', 'output', 'text']
  subdir(folder)
endforeach
configure_file(output: 'command_list.h',
               configuration: {'EACH_COMMAND(X)': 'X(' + ') X('.join(commands) + ')'})

cmd_dependencies = [queries, testdata, sqlite, libcsv, zlib, libxlsxwriter, math]
cmd = declare_dependency(
  link_with: static_library('cmd', cmd_sources, dependencies: cmd_dependencies),
  dependencies: cmd_dependencies)
