// Whether a check that did not trip on an object had seen it at work, and so found it healthy.
#pragma once

#include "queries/engine/check/tracking/tracker.h"

// A bit for each hour of the day that the time lies in, from midnight.
uint32_t hours_of(struct window time);

// When a finding used to trip.
struct habit {
    const char *as_of;   // The last check that saw it.
    const char *members; // Its queue managers then.
    uint32_t hours;
};

// Once for each check, before was_at_work().
bool work_begin(sqlite3 *db, struct error *error);

bool was_at_work(struct tracker *tracker, const struct finding *finding, struct habit habit,
                 const char *as_of);
