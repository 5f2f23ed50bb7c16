// The fewest groups of cells that explain a change.
//
// A group is all the cells that agree in some dimensions. It is a cause if its cells changed alike,
// and by more than chance would. The largest is taken first, and the search goes on in the rest.
#pragma once

#include "queries/engine/why/course.h"

enum {
    MOST_CAUSES = 8,
    MOST_PARTS = MOST_DIMENSIONS + 4,
};

// A name that a cause has, or that has much of it.
struct cause_name {
    int dimension;
    const char *name;
    enum {
        PART_DEFINES,
        PART_IS_WHOLE, // The cause has no other name in this dimension.
        PART_NARROWS,  // It has most of the cause, and later parts lie within it.
        PART_IS_AMONG, // It is one of the largest few.
    } role;
    struct sums sums;
};

struct cause {
    int number; // That of its cells.
    struct sums sums;
    bool is_rest; // Earlier causes have some of the group's cells.
    bool cancels; // Its volume and its unit cost moved opposite ways.
    size_t part_count;
    struct cause_name parts[MOST_PARTS]; // None defines it if everything changed alike.
};

struct causes {
    size_t count;
    struct cause at[MOST_CAUSES]; // Largest first.
};

// Sets each cell's cause. `is_strict` is for windows that were chosen because they differ, and so
// need more proof. It fails only for lack of memory.
bool causes_find(struct course *course, const struct sums *total, bool is_strict,
                 struct causes *causes);

// The cause's name in a dimension, if one has most of it; else NULL.
const struct cause_name *cause_part(const struct cause *cause, int dimension);
