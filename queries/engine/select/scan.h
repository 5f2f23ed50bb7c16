// One pass over a stored table, and the SQL for the names and times of its rows. In that SQL `t` is
// the table, `id` the task's WTID and `r` the record.
#pragma once

#include "queries/engine/select/source.h"
#include "queries/engine/select/store.h"

struct scan {
    sqlite3_str *sql;
    const struct source *source;
    const struct selection *selection;
    enum store store;
    bool is_for_covered_time; // Of coverage: a brief task is then its whole quarter hour.
    bool with_statistics;     // Of coverage: that of QMST too.
    bool is_for_whole_days;   // Of daily summaries: the days that have no hours, each at its start.

    // What the SQL so far has needed; append_from() joins them.
    bool joins_identity, joins_record;
};

#define APPEND(scan, ...) sqlite3_str_appendf((scan)->sql, __VA_ARGS__)

static inline const char *qmgr_column(const struct scan *scan)
{
    return table_is_mq(scan->source->table) ? "t.QMGR" : "t.SUBSYSTEMID";
}

// scan_names.c

void append_field(struct scan *scan, const struct field *field);
void append_dimension(struct scan *scan, enum dimension dimension);

// After --per and --fold.
void append_shown_dimension(struct scan *scan, enum dimension dimension);

// "AND ..." for the filters on the dimensions before `end`, where the table has them.
void append_filters(struct scan *scan, enum dimension end);

// "FROM ..." and the joins.
void append_from(struct scan *scan);

// scan_time.c

// A record that is no longer than this reaches past an edge by no more than the clock's jitter.
#define LEAST_SHARED_US (2 * JITTER_US)

// The alias that has BEGAN_US, ENDED_US, SPAN_US and ZONE_MINUTES.
const char *placement_alias(struct scan *scan);

// LPAR time less UTC, in minutes, even for a record that has no clock.
void append_zone(struct scan *scan);

// " - ..." that takes a stored moment to the zone that the selection asks for.
void append_zone_change(struct scan *scan);

// When the first or the last record was written, as text.
void append_stamp(struct scan *scan, bool is_last);

// The moment by which the row is selected and put in a bucket.
void append_position(struct scan *scan);

// The first or last moment that an interval reaches by more than the clock's jitter.
void append_counted_edge(struct scan *scan, bool is_end);

// Whether a moment, given as SQL, lies in the shift of a queue manager.
void append_shift(sqlite3_str *sql, struct shift shift, const char *moment, const char *qmgr);

// "AND ..." for the times that are selected, and against suspect records.
void append_time_conditions(struct scan *scan);

// "BETWEEN ..." for the ids of the records that may lie in the selected time, times `scale`.
void append_record_range(sqlite3_str *sql, const struct selection *selection,
                         const struct table *table, int scale);
