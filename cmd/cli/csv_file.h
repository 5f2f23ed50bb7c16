// A CSV file as people save it from a spreadsheet: commas, semicolons or tabs; any line ending;
// a title above the headings; columns in any order and letter case; blank rows and # comments.
// Any other filled cell is refused, unless its heading says that it is a note.
#pragma once

#include "parsers/base/error.h"

#include <stddef.h>

enum {
    CSV_MAX_COLUMNS = 12
};

struct csv_column {
    const char *headings; // Its name and any others, separated by "|". Only letters count.
    bool is_required;
};

struct csv_row {
    size_t number; // As a spreadsheet shows it.
    // In the order of the columns asked for, trimmed; "" where the file has none.
    const char *cells[CSV_MAX_COLUMNS];
    const char *stray, *stray_heading; // The first text that is neither read nor a note, or NULL.
};

struct csv_file {
    struct csv_row *rows;
    size_t row_count;
    char delimiter;
    char **cells; // Every cell that was read; NULL ends a row.
    size_t cell_count, cell_capacity;
};

// Free the result whether or not this succeeds.
bool csv_file_read(const char *path, const struct csv_column *columns, size_t column_count,
                   struct csv_file *file, struct error *error);
void csv_file_free(struct csv_file *file);

// Whether the cell is one of some lower-case words, separated by "|". Only its letters count.
bool csv_is_one_of(const char *cell, const char *words);

// Makes an error in a cell into one of the file, with the row's number.
void csv_explain_row(const char *path, const struct csv_row *row, struct error *error);
