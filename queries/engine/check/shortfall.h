// For a report on task records: whether they lack much of the work that statistics count.
#pragma once

#include "queries/engine/select/selection.h"

#include <sqlite3.h>

// Tells `selection->warn` what partial-accounting finds in the selected time that still has its
// detail. It says nothing if `select` reads no task records, or if that rule cannot run.
void warn_of_partial_accounting(sqlite3 *db, const char *select, const struct selection *selection);
