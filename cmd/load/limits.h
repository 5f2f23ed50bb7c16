// --limits: a CSV file of the limits that SMF does not record, such as a queue's MAXDEPTH.
#pragma once

#include "schema/sql.h"

// Replaces the stored limits whole.
bool load_limits(sqlite3 *db, const char *path, struct error *error);
