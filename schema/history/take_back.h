// Taking a load back. The caller holds the transaction.
#pragma once

#include "schema/history/retention.h"

struct taken_back {
    char name[512];
    int64_t dropped;       // Records.
    struct days days;      // Of those.
    int64_t kept;          // Records that a later load also brought.
    char other_loads[96];  // Their numbers.
    struct days summaries; // That went with it.
    int64_t unreached;     // Records that may still be in the summaries that format 2 made.
    struct days unlisted;  // The days of those summaries.
};

// Refuses, changing nothing, if it cannot be done without losing what another load brought.
bool take_back(sqlite3 *db, int64_t dump_id, bool dry_run, struct taken_back *taken,
               struct error *error);
