cmd_sources += files(
  'badness.c',
  'csv.c',
  'html/data.c',
  'html/excerpt.c',
  'html/findings.c',
  'html/html.c',
  'html/markup.c',
  'html/members.c',
  'html/merging.c',
  'html/scorecard.c',
  'html/tally.c',
  'html/waterfall.c',
  'json.c',
  'output.c',
  'prose.c',
  'rows.c',
  'series.c',
  'sheet.c',
  'sparklines.c',
  'spool.c',
  'table.c',
  'table_layout.c',
  'whole_file.c',
)

if libxlsxwriter.found()
  cmd_sources += files('xlsx/book.c', 'xlsx/charts.c', 'xlsx/contents.c', 'xlsx/digest.c',
                       'xlsx/heat.c', 'xlsx/summary.c', 'xlsx/xlsx.c')
else
  cmd_sources += files('xlsx/absent.c')
endif

page_script = custom_target(
  input: 'html/scripts/main.js', output: 'page.js', depfile: 'page.d',
  command: [python, files('../../scripts/bundle.py'), '@OUTPUT@', '@DEPFILE@', '@INPUT@'])

# In the order that html/html.c expects.
page_files = ['html/page.css', page_script]
cmd_sources += custom_target(
  input: page_files, output: 'page_files.c', depfile: 'page_files.d',
  command: [embed, '@OUTPUT@', '@DEPFILE@', 'page_files', '@INPUT@'])
