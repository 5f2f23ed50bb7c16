// Moves the rows of format 2 into the compact tables of format 3.
#pragma once

#include "schema/sql.h"

// Each old table has been renamed to "packed_2_" and the name of its view.
bool compaction_begin(sqlite3 *db, int64_t old_version, struct error *error);
bool compact_block(sqlite3 *db, int64_t block, struct error *error);
bool compaction_end(sqlite3 *db, int64_t old_version, struct error *error);
