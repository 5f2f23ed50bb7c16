// The one way to merge rows, whether into quarter hours, hours or days. Rows with the same keys
// become one row of a table. Memory is fixed: when it is full the groups are written out, and a
// later row of the same group starts another.
#pragma once

#include "schema/load/row.h"
#include "schema/sql.h"

// How a value is written. All but the first take a moment.
enum shown {
    SHOWN_AS_IS,
    SHOWN_AS_DATE,
    SHOWN_AS_TIME,
    SHOWN_AS_SECOND,
};

// NULL is passed over, so a result is NULL only if every row lacked it. For ROLLUP_FIRST and
// ROLLUP_LAST, the numbers of rows that have the same order are added up.
struct rolled_column {
    const char *name; // NULL for a key that is not stored.
    enum rollup rollup;
    enum shown shown;
    size_t repeats; // NULL is written where that column has the same text; 0 for none.
};

struct rolled_row {
    const struct value *values; // One for each column.
    int64_t order;
    const struct packed *packed;
    size_t packed_count;
};

struct accumulator;

// The table also has a column for each pack of the plan.
struct accumulator *accumulator_open(sqlite3 *db, const char *table,
                                     const struct rolled_column *columns, size_t count,
                                     const struct row_plan *plan, struct error *error);
bool accumulator_add(struct accumulator *accumulator, const struct rolled_row *row,
                     struct error *error);
bool accumulator_flush(struct accumulator *accumulator, struct error *error);
void accumulator_close(struct accumulator *accumulator);

// All of that for the rows of a SELECT, which this frees. It gives the columns, then the order,
// then the texts of the packs joined.
bool accumulate(sqlite3 *db, const char *table, const struct rolled_column *columns, size_t count,
                const struct table *declared, sqlite3_str *select, struct error *error);
