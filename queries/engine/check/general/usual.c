#include "queries/engine/check/general/usual.h"

#include <math.h>
#include <stdlib.h>

enum {
    FEWEST_INTERVALS = 3,
    FAR_ABOVE = 3,
};

static int by_value(const void *left, const void *right)
{
    const double one = *(const double *)left;
    const double other = *(const double *)right;
    return (one > other) - (one < other);
}

double usual_level(const struct sample *samples, size_t count, double least_events, double *scratch)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (samples[i].value >= 0 && samples[i].base >= least_events)
            scratch[kept++] = samples[i].value;
    if (kept < FEWEST_INTERVALS)
        return NAN;
    qsort(scratch, kept, sizeof *scratch, by_value);
    const double low = scratch[kept / 4];
    while (scratch[kept - 1] > FAR_ABOVE * low)
        kept--;
    return scratch[kept / 2];
}

static bool has_events_during(const struct sample *sample, const struct sample *other)
{
    const int64_t middle = other->began / 2 + other->last_seen / 2;
    return sample->base > 0 && sample->began <= middle && middle <= sample->last_seen;
}

// A long task's record may span the quarter hours of brief ones.
bool is_flowing(const struct sample *samples, size_t count)
{
    size_t active = 0, served = 0;
    for (size_t i = 0; i < count; i++) {
        bool is_served = samples[i].base > 0;
        active += is_served;
        for (size_t near = i < 2 ? 0 : i - 2; near < count && near <= i + 2; near++)
            is_served |= has_events_during(&samples[near], &samples[i]);
        served += is_served;
    }
    return active > 1 && 3 * served >= 2 * count;
}
