// What is usual for a measure, going by one object's own intervals.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A measure in one interval.
struct sample {
    double value; // NAN if it was not recorded.
    double base;  // Its events, attempts or limit.
    double detail;
    int64_t began, first_seen, last_seen; // Seconds.
};

// The median of the intervals that have enough events and are not far above the lowest quarter, so
// that a fault in most of them does not count. NAN if there are too few. `scratch` has room for
// all.
double usual_level(const struct sample *samples, size_t count, double least_events,
                   double *scratch);

// Whether there are events in most intervals, unlike on a queue that waits for a batch run.
// They are in order of time.
bool is_flowing(const struct sample *samples, size_t count);
