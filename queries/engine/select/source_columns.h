// The columns of each source, and how each adds up. They come from the table's fields, from the
// list of standard columns here, and from the files of queries/model/derived.
#pragma once

#include "parsers/base/embedded.h"
#include "queries/engine/select/source.h"
#include "queries/engine/sql/sql_file.h"

extern const struct embedded_set queries_derived;

enum standard_column {
    COLUMN_PERIOD,
    COLUMN_STAMP,
    COLUMN_LAST_STAMP,
    COLUMN_PLACED,
    COLUMN_PLACED_EPOCH,
    COLUMN_COVERS_FROM,
    COLUMN_COVERS_TO,
    COLUMN_COVERED_SECS,
    COLUMN_SECS,
    COLUMN_GAP_SECS,
    COLUMN_REPORT_PERIOD,
    COLUMN_PERIOD_STEP,
    COLUMN_SELECTED_FROM,
    COLUMN_SHARE,
    COLUMN_MEMBER,
    COLUMN_TASK,
    COLUMN_ROW,
    COLUMN_BUSINESS_SERVICE,
    COLUMN_POSSIBLE_US,
    COLUMN_ROW_COUNT,
    STANDARD_COLUMN_COUNT,
};

enum column_origin {
    ORIGIN_STANDARD,
    ORIGIN_DIMENSION,
    ORIGIN_FIELD,
    ORIGIN_DERIVED, // An expression over one record, from queries/model/derived.
    ORIGIN_FAMILY,
};

struct source_column {
    const char *name, *unit, *meaning; // The model has the meaning of a dimension.
    enum rollup rollup;                // ROLLUP_NONE for one that only the detail has.
    enum column_origin origin;
    int index; // Of the standard column, the dimension or the family's column.
    int sql_length;
    const struct field *field;
    const char *sql; // Of a derived column. It has no terminating zero.
};

enum {
    SOURCE_MAX_COLUMNS = SHAPE_MAX_FIELDS + 64,
    SOURCE_MAX_DERIVATIONS = 2, // Files that work columns out for one table.
};

struct source_columns {
    size_t count;
    struct source_column at[SOURCE_MAX_COLUMNS];
    struct sql_file derivations[SOURCE_MAX_DERIVATIONS];
};

// NULL when out of memory.
struct source_columns *source_columns_of(const struct source *source);
void source_columns_free(struct source_columns *columns);

// In any letter case. Gives the count if there is none.
size_t source_column_position(const struct source_columns *columns, const char *name);

static inline bool rollup_is_sum(enum rollup rollup)
{
    return rollup == ROLLUP_DEFAULT || rollup == ROLLUP_SPLIT;
}

// Only the model reads it, so that a user's SELECT * stays as it is.
static inline bool column_is_hidden(const struct source_column *column)
{
    return *column->name == '_';
}

// "sum", "key", "max" and so on; empty for ROLLUP_NONE.
const char *rollup_name(enum rollup rollup);
