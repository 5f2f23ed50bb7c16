// Each cell's figures in the two windows, and its change split into volume and unit cost.
#pragma once

#include "queries/engine/why/cells.h"

enum {
    MEMBER_LIST_SIZE = 200
};

struct sides {
    struct window windows[SIDE_COUNT];
    double secs[SIDE_COUNT]; // Observed.
    struct sums total;
    // Queue managers that ran without the trace in a window, and are left out of both. Then those
    // that have no records at all in one. Names are separated by ", ".
    char untraced[MEMBER_LIST_SIZE], absent[SIDE_COUNT][MEMBER_LIST_SIZE];
};

// Takes `windows`, and the side of each slot. It stops once `secs` shows a window to be empty.
bool sides_add_up(struct cells *cells, struct sides *sides, struct error *error);
