// The one account of what was observed, which every rate is over.
//
// A trace was observed while it wrote records. A trace that writes only when there is work was also
// observed, and idle, while statistics show that the queue manager did next to nothing. A row's
// time is that in which any of its queue managers was observed.
#pragma once

#include "parsers/records/kinds.h"

#include <sqlite3.h>

// What the account can be kept by. The first are named in `observed_dimensions`.
enum observed_by {
    OBSERVED_BY_PERIOD = 1,
    OBSERVED_BY_REPORT_PERIOD = 2,
    OBSERVED_BY_LPAR = 4,
    OBSERVED_BY_QSG = 8,
    OBSERVED_BY_QMGR = 16,
    OBSERVED_BY_MEMBER = 32,
    OBSERVED_WITH_COMPLETENESS = 64,
};

enum {
    OBSERVED_DIMENSION_COUNT = 6
};
extern const char *const observed_dimensions[OBSERVED_DIMENSION_COUNT];

struct observed_name {
    char text[64];
};

struct observed_name observed_name(const struct table *table, unsigned by);
bool can_be_idle(const struct table *table);

struct reading;

// Appends "name AS (...),", unless the SQL has it already. Besides those dimensions it has
// covered_secs, complete_pct if that is asked for, and _bucket. For coverage it is kept by _table.
void append_observed(sqlite3_str *sql, const struct reading *reading, const struct table *table,
                     unsigned by);
