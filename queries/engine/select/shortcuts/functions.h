// What the files of this folder give to shortcuts_register().
#pragma once

#include "queries/engine/select/buckets.h"
#include "schema/sql.h"

enum {
    MAX_RESULTS = 6
};

// A function that stands in FROM and gives rows. Its columns are column1, column2 and so on.
struct table_function {
    const char *name;
    int argument_count, result_count;
    size_t state_size;
    bool (*start)(void *state, sqlite3_value **arguments);    // The state is zero the first time.
    bool (*next)(void *state, struct value row[MAX_RESULTS]); // Text has to be static.
    // These two are for a function with many rows, which it takes time to start on.
    void (*give)(void *state, size_t column, sqlite3_context *context); // In place of the row.
    void (*finish)(void *state);
};

int table_function_register(sqlite3 *db, const struct table_function *function);

extern const struct table_function members_function, pieces_function, grouped_function;
void group_function(sqlite3_context *context, int count, sqlite3_value **arguments);
void whole_function(sqlite3_context *context, int count, sqlite3_value **arguments);

static inline void give_value(sqlite3_context *context, struct value value)
{
    if (value.type == VALUE_INTEGER)
        sqlite3_result_int64(context, value.integer);
    else if (value.type == VALUE_REAL)
        sqlite3_result_double(context, value.real);
    else if (value.type == VALUE_TEXT)
        sqlite3_result_text(context, value.text, (int)value.length, SQLITE_STATIC);
}
