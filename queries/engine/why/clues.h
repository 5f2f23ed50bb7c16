// What else the records say of a cause: which calls, waits and CF requests its change is in, and
// what changed on its objects at the same time.
#pragma once

#include "queries/engine/why/causes.h"
#include "queries/engine/why/split.h"

enum clue_kind {
    CLUE_PART,        // Of the measure itself, such as a verb's.
    CLUE_WAIT,        // Of the cause's applications.
    CLUE_REQUEST,     // To the CF.
    CLUE_STEPS,       // What one call does.
    CLUE_COINCIDENCE, // On the cause's queue.
    CLUE_NEWCOMER,    // An application that took messages only in the current window.
};

struct clue {
    enum clue_kind kind;
    char words[96];
    const char *unit; // A name that ends in it.
    bool is_rate;
    double values[SIDE_COUNT];
};

enum {
    MOST_CLUES = 12
};

struct clues {
    size_t count;
    struct clue at[MOST_CLUES];
};

// Fills in the clues of each cause, by its position.
bool clues_find(const struct cells *cells, const struct sides *sides, const struct causes *causes,
                struct clues clues[MOST_CAUSES], struct error *error);
