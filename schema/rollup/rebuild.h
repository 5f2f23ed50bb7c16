// Works out again, from the stored rows, what a load derives. The caller holds the transaction.
#pragma once

#include "schema/sql.h"

// For the records that have none.
bool rebuild_placements(sqlite3 *db, struct error *error);

// The totals and coverage of each block of records that has a RECORD_ID in that table.
bool rebuild_totals(sqlite3 *db, const char *ids, struct error *error);
