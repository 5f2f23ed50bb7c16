// Some cells over time: how much they vary by chance, and when they took a step.
#pragma once

#include "queries/engine/why/cells.h"

// A place to work in, for the cells' slots as they stand.
struct course {
    const struct cells *cells;
    double *amount, *volume, *unit_cost; // For each slot. A count's are rates.
    size_t *pair;                        // For a current slot, the baseline's at that time of day.
    bool has_like_times;                 // Some time of day was observed on several days.
};

// Free it whether or not this succeeds, which it does unless memory is short.
bool course_start(struct course *course, const struct cells *cells);
void course_free(struct course *course);

// Adds up those of the cells that have that cause.
void course_fill(struct course *course, struct group group, int cause);

// A variance is NAN if there are too few slots to tell.
struct noise course_noise(const struct course *course);

// Whether it works at the same times in both windows, or starts or stops for good. Work in bursts
// differs widely by chance.
bool course_is_regular(const struct course *course);

struct step {
    size_t slot;     // The first after it.
    double size;     // What the slots after it add up to, beyond like slots before.
    bool is_lasting; // Nearly all of those show it, and by more than chance would.
};

// The best step to a slot of that side. Like is compared with like: the same time of day, and
// weekdays apart from weekends.
struct step course_step(const struct course *course, enum side side);

// Two windows that cover like times, before and after a step.
void windows_around(const struct course *course, size_t slot, struct window windows[SIDE_COUNT]);

bool is_weekend(int64_t moment);
