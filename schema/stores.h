// The stored tables that can hold a table's data.
#pragma once

#include "schema/shape.h"

// Where rows come from, finest first.
enum store {
    STORE_ROWS,
    STORE_TOTALS,
    STORE_HOURLY,
    STORE_DAILY,
};

static inline bool store_is_summary(enum store store)
{
    return store >= STORE_HOURLY;
}

struct store_name {
    char text[48];
};
struct store_name store_name(const struct table *table, enum store store);

// SQL for the UTC offset of the row `t`, if its record has no clock: that of its LPAR's nearest
// record that has one.
#define NEAREST_OFFSET_SQL                                                                      \
    "(SELECT c.UTC_OFFSET_MINUTES FROM packed_coverage AS c WHERE c.LPAR = t.LPAR"              \
    " AND c.UTC_OFFSET_MINUTES IS NOT NULL AND c.DATE = t.DATE AND c.TIME <= t.TIME"            \
    " ORDER BY c.TIME DESC LIMIT 1),"                                                           \
    " (SELECT c.UTC_OFFSET_MINUTES FROM packed_coverage AS c WHERE c.LPAR = t.LPAR"             \
    " AND c.UTC_OFFSET_MINUTES IS NOT NULL AND c.DATE >= t.DATE ORDER BY c.DATE, c.TIME LIMIT " \
    "1), 0"
