// Why a measure changed: by how much, since when, where, and how.
#pragma once

#include "queries/engine/why/clues.h"

struct explanation {
    struct cells cells;
    enum {
        EXPLAINED,          // It has no causes if nothing changed by more than chance would.
        NO_LASTING_CHANGE,  // Only where no windows were given.
        NOTHING_TO_COMPARE, // `lack` says why.
    } outcome;
    char lack[600];
    bool has_own_windows;  // None were given.
    bool lacks_like_times; // They are different times of one day.
    struct sides sides;
    struct causes causes;
    struct clues clues[MOST_CAUSES];
    int64_t since[MOST_CAUSES]; // For each cause, when it began to last; 0 if that is unknown.
};

// With `windows` NULL, it finds the largest lasting change in the selected time. For a baseline of
// {0}, it takes the same time of the nearest like day before. NULL on failure.
struct explanation *explain(sqlite3 *db, const char *measure, const struct selection *selection,
                            const struct window *windows, struct error *error);
void explanation_free(struct explanation *explanation);
