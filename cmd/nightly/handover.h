// smfq 1.1.0's job kept its state in nights/: DAY.held for a night that it had finished, and
// DAY.sent for the findings that it had mailed.
#pragma once

#include "schema/sql.h"

// Moves that into a database that the job has not yet run on, so that nothing is told twice.
bool take_over_folder(sqlite3 *db, struct error *error);
