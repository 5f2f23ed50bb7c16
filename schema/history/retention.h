// Pruning by time: what is kept, and at which grain. The caller holds the transaction.
#pragma once

#include "schema/rollup/summarise.h"

// Each is a moment in the LPARs' own time, or 0 for no limit.
struct retention {
    // Nothing that reports count between these is kept. They are multiples of TOTALS_MINUTES.
    int64_t drop_from, drop_to;
    int64_t detail; // A midnight. Of records written before it, only summaries are kept.
    int64_t hourly; // A midnight, no later than `detail`. Older summaries are only by day.
};

// Days count from 1970.
struct days {
    int64_t count, first, last;
};

// "2025-03-04" or "2025-03-04 to 2025-03-06".
struct days_text {
    char text[2 * STAMP_SIZE];
};
struct days_text days_text(struct days days);

struct pruned {
    int64_t dropped, summarised; // Records.
    int64_t without_summary;     // Records that stay, in place of being summarised.
    struct days dropped_detail, dropped_hourly, dropped_daily;
    struct days summarised_days, merged_days; // The latter lose their hours.
};

// The history of loads and of findings stays.
bool retain(sqlite3 *db, struct retention retention, derive_function *derive, bool dry_run,
            struct pruned *pruned, struct error *error);

// The days among the values of a SELECT's column DAY.
bool days_among(sqlite3 *db, const char *select, struct parameters parameters, struct days *days,
                struct error *error);

// Drops all summaries of the days from one midnight to another.
bool drop_summarised_days(sqlite3 *db, int64_t from, int64_t to, struct error *error);
