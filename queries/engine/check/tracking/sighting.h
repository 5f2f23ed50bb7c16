// What a check saw of a finding: storing that, and the status that follows from the checks before.
#pragma once

#include "queries/engine/check/tracking/tracker.h"

// A warning that was seen this lately is no news when it comes back.
#define REMEMBERED_SQL "'-14 days'"

// Of two rows with the figures of finding_sizes: whether one is many times the other. An impact
// counts as no less than a floor, so that a first trifle is not infinitely more than none.
#define TENFOLD_SQL(now, then, column, floor) \
    now "." column " >= 10 * max(" then "." column ", " floor ")"
// clang-format off
#define OUTGROWS_SQL(now, then)                                               \
    "(" then ".SIZE > 0 AND " TENFOLD_SQL(now, then, "SIZE", "0")             \
    " OR " TENFOLD_SQL(now, then, "EXTRA_CPU_US", "6e6")                      \
    " OR " TENFOLD_SQL(now, then, "EXTRA_WAIT_US", "60e6")                    \
    " OR " TENFOLD_SQL(now, then, "FAILED_CALLS", "10")                       \
    " OR " TENFOLD_SQL(now, then, "LOST_MESSAGES", "1") ")"
// clang-format on

// The columns of a sighting.
enum {
    SIGHTING_AS_OF,
    SIGHTING_SEVERITY, // Empty if it was clear.
    SIGHTING_MEMBERS,
    SIGHTING_FILTERS,
    SIGHTING_BEGAN, // These three are in seconds.
    SIGHTING_FIRST_SEEN,
    SIGHTING_LAST_SEEN,
    SIGHTING_EVIDENCE,
    SIGHTING_HOURS,
};

// Of this check, and of the latest earlier one that saw it or found it clear. NULL for none.
sqlite3_stmt *own_sighting(struct tracker *tracker, const char *id);
sqlite3_stmt *previous_sighting(struct tracker *tracker, const char *id);

bool saw_it(sqlite3_stmt *sighting);
int64_t sighting_time(sqlite3_stmt *sighting, int column);

// Whether this check had all the data that the sighting rested on.
bool can_overrule(const struct tracker *tracker, const struct finding *finding,
                  sqlite3_stmt *sighting);

// Stores findings that have one id, the gravest first, and gives them their status.
void store_seen(struct tracker *tracker, struct finding *const *findings, size_t count);
void store_clear(struct tracker *tracker, const char *id, const char *members, const char *as_of);
void drop_sighting(struct tracker *tracker, const char *id);

// When its present run of nights began.
void read_since(struct tracker *tracker, struct finding *finding);
