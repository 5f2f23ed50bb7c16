// Results to a terminal or a file, in any format: open, then begin, rows and end for each sheet,
// then close.
#pragma once

#include "cmd/cli/arguments.h"
#include "cmd/output/passage.h"
#include "cmd/output/sheet.h"

enum format {
    FORMAT_TABLE,
    FORMAT_CSV,
    FORMAT_JSON,
    FORMAT_XLSX,
    FORMAT_HTML,
    FORMAT_PROMETHEUS, // It has no sheets, and so no writer: `check` prints it itself.
};

// The most rows that a sheet keeps with `many_sheets`, so that a caller need fetch only one more.
enum {
    MOST_ROWS_AMONG_MANY = 10000
};

struct output_settings {
    enum format format;
    const char *path; // NULL for stdout.
    bool has_unknown_extension;
    char delimiter;
    bool decimal_comma, bom, raw, wide;
    bool is_top_only; // --top has left rows out, so those that remain must not be added up.
    bool no_header;   // CSV only.
    bool many_sheets; // A workbook then starts with a contents sheet, and both it and a page keep
                      // only the top rows of each sheet. Tables get titles and remarks.
    bool is_document; // A page or a table then takes passages too.
    bool is_markdown; // For a document in the format of a table.
    const char *title, *description; // Of a workbook or page as a whole. Either may be NULL.
};

// --output, --format, --delimiter, --decimal-comma, --bom, --raw and --wide.
extern const struct option_spec output_options[];
bool output_settings_from(const struct arguments *arguments, struct output_settings *settings,
                          struct error *error);

// A usage error if writing to `path` would replace the database, or the file that --file names.
bool output_spares_inputs(const struct arguments *arguments, const char *path, struct error *error);

struct output;

struct output *output_open(const struct output_settings *settings, struct error *error);
enum format output_format(const struct output *output);

// Whether it is a page on which the reader can add periods up.
bool output_adds_up(const struct output *output);

// The most rows that a page keeps of a sheet with so many columns.
size_t output_room(const struct output *output, size_t column_count);

// The objects that the findings name, once those are written.
const struct suspects *output_suspects(const struct output *output);

// The sheet stays valid until output_end(), and a row's values only during the call.
bool output_begin(struct output *output, const struct sheet *sheet, struct error *error);
bool output_row(struct output *output, const struct value *values, struct error *error);

// `remark` (or NULL) says why the sheet is empty or cut short. Workbooks and pages show it.
bool output_end(struct output *output, const char *remark, struct error *error);

// Only in a document, and between its sheets.
bool output_passage(struct output *output, const struct passage *passage, struct error *error);

// Frees the output, which may be NULL. A file appears only now, and only if `ok`. Gives false if
// `ok` was false, leaving `error` alone, or if finishing failed.
bool output_close(struct output *output, bool ok, struct error *error);
