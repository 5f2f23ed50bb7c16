// Checks the file, and that what is derived from the rows agrees with them.
#pragma once

#include "schema/sql.h"

// Fails, naming the first thing that is wrong. `warn` is told of each load that doubled records.
bool verify_database(sqlite3 *db, void (*warn)(const char *message), struct error *error);
