// Lets a migration store the packs of formats 1 and 2 as a load now would.
#pragma once

#include "schema/sql.h"

// Adds the SQL functions repacked_WQ(TEXT) and repacked_WTAS(TEXT).
bool add_repacking_functions(sqlite3 *db, int64_t old_version, struct error *error);
