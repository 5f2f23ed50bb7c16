// Which stores a user's SQL reads, and the days that those lack.
#pragma once

#include "queries/engine/select/selection.h"
#include "schema/sql.h"
#include "schema/stores.h"

// 1 << the store of a stored table that holds SMF data; 0 for any other name.
unsigned store_bit_of(const char *name);

enum {
    LOST_DAYS_SIZE = 96
};

// Says which days of the window prune has left in none of those stores: "from A to B only summaries
// are kept". It is empty if there are no such days, or no stores.
bool find_lost_days(sqlite3 *db, unsigned store_bits, struct window window,
                    char text[LOST_DAYS_SIZE], struct error *error);
