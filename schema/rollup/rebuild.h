// Works out again, from the stored rows, what a load derives. The caller holds the transaction.
#pragma once

#include "schema/sql.h"

// For the records that have none.
bool rebuild_placements(sqlite3 *db, struct error *error);

// The totals and coverage of one block of records.
bool rebuild_totals(sqlite3 *db, int64_t block, struct error *error);

struct block_work {
    bool (*run)(sqlite3 *db, int64_t block, struct error *error);
    void (*done)(void *context); // Called after each; may be NULL.
    void *context;
};

// Does it for each block of records that has a RECORD_ID in that table.
bool each_block(sqlite3 *db, const char *ids, const struct block_work *work, struct error *error);
