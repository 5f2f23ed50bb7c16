// Small conveniences over SQLite's C interface.
#pragma once

#include "parsers/base/embedded.h"
#include "parsers/base/error.h"
#include "parsers/base/value.h"

#include <sqlite3.h>

// Parameters ?1, ?2 ... for the calls below. A statement need not use them all.
struct parameters {
    const struct value *values;
    size_t count;
};
#define PARAMETERS(...)                                       \
    ((struct parameters){(const struct value[]){__VA_ARGS__}, \
                         sizeof((const struct value[]){__VA_ARGS__}) / sizeof(struct value)})
#define NO_PARAMETERS ((struct parameters){0})

// Explains the connection's last failure, naming the database file.
void sql_explain(sqlite3 *db, struct error *error);
#define fail_sql(db, error) (sql_explain(db, error), false)

void sql_explain_wait(const char *path, bool is_for_reader, struct error *error);
#define MAKE_ROOM_HINT "earlier loads are safe; make room on the disk and run this again"

// A write that fails from then on is blamed on the folder of temporary files.
void sql_expect_only_reading(bool only_reads);

// The files of schema/tables, which define the tables that hold no SMF sections.
extern const struct embedded_set schema_tables;

// The text of schema/sql/NAME.sql.
const char *sql_script(const char *name);

// Text is not copied, so it has to outlive the statement's run.
static inline void sql_bind(sqlite3_stmt *statement, int index, struct value value)
{
    if (value.type == VALUE_INTEGER)
        sqlite3_bind_int64(statement, index, value.integer);
    else if (value.type == VALUE_TEXT)
        sqlite3_bind_text(statement, index, value.text, (int)value.length, SQLITE_STATIC);
    else if (value.type == VALUE_REAL)
        sqlite3_bind_double(statement, index, value.real);
    else
        sqlite3_bind_null(statement, index);
}

// Valid until the statement steps again. A blob comes as text.
struct value sql_column(sqlite3_stmt *statement, int index);
struct value sql_value(sqlite3_value *value);

// The same as a C string; "" for NULL.
const char *sql_text(sqlite3_stmt *statement, int index);

// NULL on failure. With `parameters`, the statement is ready to step.
sqlite3_stmt *sql_prepare(sqlite3 *db, const char *sql, struct parameters parameters,
                          struct error *error);

// For `while (sql_next(statement, &ok, error))`. A failure clears *ok, and a clear *ok ends the
// loop.
bool sql_next(sqlite3_stmt *statement, bool *ok, struct error *error);

// Runs a prepared statement to its first row and resets it. `result`, if not NULL, gets the row's
// first column, and is left alone if there is no row or that column is NULL.
bool sql_repeat(sqlite3_stmt *statement, struct parameters parameters, int64_t *result,
                struct error *error);

// The same for text that is run only once.
bool sql_integer(sqlite3 *db, const char *sql, struct parameters parameters, int64_t *result,
                 struct error *error);

// Runs every statement of a script.
bool sql_run(sqlite3 *db, const char *script, struct parameters parameters, struct error *error);

// The same for a script under construction, which this frees.
bool sql_run_built(sqlite3 *db, sqlite3_str *script, struct parameters parameters,
                   struct error *error);

// Prepares a statement under construction, which this frees.
sqlite3_stmt *sql_prepare_built(sqlite3 *db, sqlite3_str *sql, struct error *error);

// What has been appended to a text so far; never NULL.
const char *text_of(sqlite3_str *text);

// Takes NULL too.
void text_free(sqlite3_str *text);

// Commits if `ok`; otherwise, or if that fails, rolls back and gives false.
bool sql_end(sqlite3 *db, bool ok, struct error *error);
