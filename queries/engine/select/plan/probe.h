// Asks SQLite what a statement reads, by preparing it over empty stand-ins for the sources.
#pragma once

#include "queries/engine/select/reading.h"
#include "schema/sql.h"

// Fills in the reading's uses. A name in double quotes that is no column is an error.
bool probe_statement(sqlite3 *db, const char *select, struct reading *reading, struct error *error);

// For the model's own SQL, which is plain enough for its names to tell what it reads.
void mark_named_columns(struct source_use *use, const char *sql);
