// SQLite parses every view when it opens a database, and those of the reports take most of that
// time. They are there for other clients, so a reader goes without them until it needs one.
#pragma once

#include <sqlite3.h>
#include <stdbool.h>

// A view can be skipped if this is the first thing in its WITH.
#define SKIPPING_MARK "_ AS (SELECT 0 UNION SELECT 0)"

// Call it first on a connection. Until views_unskip(), that must not create or drop anything in the
// file, since it cannot tell which names are taken.
void views_skip(sqlite3 *db);

void views_unskip(sqlite3 *db);

// Adds a view to the file, and leaves it skipped on this connection. The name must be free, and the
// transaction must make another change of schema, which tells other connections.
bool view_add_skipped(sqlite3 *db, const char *name, const char *create_sql);

// As sqlite3_prepare_v2(), but a statement that names a skipped view finds it.
int prepare_unskipping(sqlite3 *db, const char *sql, sqlite3_stmt **statement, const char **rest);
