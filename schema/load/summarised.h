// Tells whether summaries already hold a record.
#pragma once

#include "schema/load/feed.h"

enum holding {
    NOT_HELD,
    HELD,
    MAYBE_HELD, // Summaries of format 2 have its queue manager's records of that kind and time.
};

// Start from {0}.
struct summarised {
    sqlite3_stmt *list, *find_unlisted;
    int64_t horizon; // No later record is summarised.
    // The digests of one minute, in order.
    bool has_minute;
    int64_t minute;
    uint64_t *digests;
    size_t count, capacity;
};

bool summarised_open(struct summarised *summarised, sqlite3 *db, struct error *error);

// With MAYBE_HELD it gives the day of those summaries, counted from 1970.
bool summarised_check(struct summarised *summarised, const struct decoder *decoder,
                      const struct item *item, enum holding *holding, int64_t *day,
                      struct error *error);
void summarised_close(struct summarised *summarised);
