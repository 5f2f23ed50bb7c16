project('smfq', 'c',
  version: '1.2.0',
  license: 'MIT',
  meson_version: '>= 0.61',
  default_options: ['c_std=c11', 'warning_level=3', 'buildtype=release'])

cc = meson.get_compiler('c')
python = import('python').find_installation()

add_project_arguments(
  '-D_XOPEN_SOURCE=700', '-D_DEFAULT_SOURCE', '-D_DARWIN_C_SOURCE', '-D_FILE_OFFSET_BITS=64',
  '-DSMFQ_VERSION="@0@"'.format(meson.project_version()),
  # So that every processor gives the same answers. IBM Z's defaults differ in both.
  '-fsigned-char', '-ffp-contract=off',
  cc.get_supported_arguments(
    '-Wshadow', '-Wconversion', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wvla',
    '-Wwrite-strings', '-Wundef', '-Wformat-security', '-Wno-overlength-strings'),
  language: 'c')

is_windows = host_machine.system() == 'windows'
resources = []
if is_windows
  add_project_arguments('-include', meson.project_source_root() / 'parsers/base/platform_windows.h',
                        language: 'c')
  add_project_arguments('-Wno-float-conversion', language: 'c') # MinGW's isfinite() sets it off.
  add_project_link_arguments('-Wl,--stack,8388608', language: 'c') # As much as Linux gives.
  resources = import('windows').compile_resources(
    'packaging/smfq.rc', depend_files: 'packaging/smfq.manifest',
    include_directories: include_directories('packaging'))
endif

root = include_directories('.')
sqlite = dependency('sqlite3', version: '>= 3.37')
zlib = dependency('zlib')
libcsv = cc.find_library('csv', has_headers: 'csv.h')
threads = dependency('threads')
math = cc.find_library('m', required: false)
xxhash = dependency('libxxhash').partial_dependency(compile_args: true, includes: true)
libarchive = dependency('libarchive', required: get_option('archives'))
unpackers = not libarchive.found() ? [] : [
  libarchive, dependency('liblzma'), dependency('libzstd'), cc.find_library('bz2')]
libxlsxwriter = dependency('xlsxwriter', required: get_option('xlsx'))
add_project_arguments(
  '-DHAVE_LIBARCHIVE=@0@'.format(libarchive.found().to_int()),
  '-DHAVE_LIBXLSXWRITER=@0@'.format(libxlsxwriter.found().to_int()),
  language: 'c')

# Compiles files into the program: [embed, '@OUTPUT@', '@DEPFILE@', SYMBOL, FILE_OR_FOLDER...].
embed = [python, files('scripts/embed.py')]

subdir('parsers')
subdir('schema')
subdir('queries')
subdir('testdata')
subdir('cmd')

missing = []
foreach feature, found : {'archives': libarchive.found(), 'workbooks': libxlsxwriter.found()}
  missing += found ? [] : [feature]
endforeach
smfq = executable('smfq', 'cmd/main.c', resources, dependencies: cmd, install: true,
                  c_args: '-DSMFQ_MISSING_FEATURES="@0@"'.format(', '.join(missing)))

if host_machine.system() != 'windows'
  install_data('scripts/nightly/smfq-nightly', install_dir: get_option('bindir'),
               install_mode: 'rwxr-xr-x')
  install_data('scripts/nightly/smfq-nightly.service', 'scripts/nightly/smfq-nightly.timer',
               install_dir: get_option('datadir') / 'smfq')
endif
install_data('scripts/completion/smfq.bash', rename: 'smfq',
             install_dir: get_option('datadir') / 'bash-completion/completions')
install_data('scripts/completion/smfq.zsh', rename: '_smfq',
             install_dir: get_option('zsh_completion_dir'))

subdir('docs')
subdir('tests')
