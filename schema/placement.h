// The time that a record tells of. It is worked out once, here, and stored with the record.
#pragma once

#include "parsers/base/clock.h"
#include "parsers/records/kinds.h"

// Intervals that are further apart than this have a gap between them.
#define JITTER_US (5 * SECOND_US)
// A shorter task says nothing of how long accounting was on, so it stands for its quarter hour.
#define BRIEF_TASK_US (30 * SECOND_US)
#define LONGEST_TASK_US (35 * DAY_US)
// Few records are longer, so an index of those that are costs little.
#define LONG_SPAN_US (2 * HOUR_US)
#define IS_LONG_SQL "SPAN_US > 7200000000"

enum {
    // Totals never span a multiple of this, which also divides every UTC offset.
    TOTALS_MINUTES = 15,
};

// What a record says about time. A moment that it lacks is negative.
struct time_claims {
    const struct record_kind *kind;
    int64_t written;
    bool has_utc_offset, has_interval;
    int utc_offset_minutes;
    int64_t interval_start, interval_us; // In the LPAR's zone.
    int64_t task_start, task_end;        // In UTC.
};

struct placement {
    int64_t began, ended; // Both in one zone: that of an interval's start, or a task's end.
    int64_t span;         // Its length; 0 for a brief task, or for a record with no interval.
    bool has_zone;
    int zone_minutes;
    const char *suspicion; // Why its time cannot be true, or NULL.
};

struct time_claims claims_of(const struct record *record);
struct placement placement_of(const struct time_claims *claims);

// Where an edge of an interval counts as lying. Many sites end their intervals a minute before the
// hour, so an edge that near a quarter of an hour is on it. So is one within a second of a minute.
#define COUNTED_EDGE_SQL(edge, span)                                                            \
    "iif(abs((" edge " + 450000000) %% 900000000 - 450000000) <= min(" span " / 8, 120000000)," \
    " (" edge " + 450000000) / 900000000 * 900000000, iif(" span " AND (" edge " + 1000000) %%" \
    " 60000000 < 2000000, (" edge " + 1000000) / 60000000 * 60000000, " edge "))"

static inline int64_t counted_edge(int64_t edge, int64_t span)
{
    const int64_t quarter = TOTALS_MINUTES * MINUTE_US;
    const int64_t nearest = (edge + quarter / 2) / quarter * quarter;
    const int64_t distance = nearest > edge ? nearest - edge : edge - nearest;
    if (distance <= span / 8 && distance <= 2 * MINUTE_US)
        return nearest;
    const int64_t later = edge + SECOND_US;
    return span && later % MINUTE_US < 2 * SECOND_US ? later / MINUTE_US * MINUTE_US : edge;
}

// Whether an interval lies in more than one slot of that length, by more than the clock's jitter.
static inline bool interval_crosses(int64_t began, int64_t ended, int64_t slot)
{
    return floor_divide(counted_edge(began, ended - began) + JITTER_US, slot) <
           floor_divide(counted_edge(ended, ended - began) - JITTER_US - 1, slot);
}

static inline int64_t placement_middle(const struct placement *placement)
{
    return (placement->began + placement->ended) / 2;
}
