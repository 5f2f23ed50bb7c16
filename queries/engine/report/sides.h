// The two sides of a comparison: a report's rows for each window, with the time that they are over.
#pragma once

#include "queries/engine/report/report.h"

// Makes temp.compared. It has is_current, which is 1 for the second window, then the report's
// columns, and then those that secs_column() names, which start with an underscore.
bool sides_fill(sqlite3 *db, const struct report *report, const struct selection *selection,
                const struct window windows[2], struct error *error);

// What a count is divided by in a window: the time of its own trace, or with no count, the longest
// of the report's. That column is NULL where the window has no data.
struct secs_column {
    char text[32];
};
struct secs_column secs_column(const struct report *report, const char *count, int side);

// The time for which any selected queue manager has the report's records; with no report, any
// records.
bool longest_covered(sqlite3 *db, const struct report *report, const struct selection *selection,
                     int64_t *secs, struct error *error);
