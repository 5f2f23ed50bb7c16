// The SQL that defines sources.
#pragma once

#include "queries/engine/select/reading.h"

// Appends "WITH name AS (SELECT ...), ..." with only the columns that are read, or nothing if no
// source needs defining. Patterns are parameters, for selection_bind().
void append_sources(sqlite3_str *sql, const struct reading *reading);

// Appends "name AS (...)" for one of them. With `stays_apart` each column is worked out once for a
// row, however often it is used.
void append_source(sqlite3_str *sql, const struct reading *reading, const struct source_use *use,
                   bool stays_apart);
