// --calendar: a CSV file of holidays, days of peak business and planned outages.
#pragma once

#include "schema/sql.h"

// Replaces the stored calendar whole.
bool load_calendar(sqlite3 *db, const char *path, struct error *error);
