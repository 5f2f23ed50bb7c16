// What an explanation works from: a measure for each combination of its dimensions, which is a
// cell, in each slot of time.
#pragma once

#include "queries/engine/model/choice.h"
#include "schema/sql.h"

enum side {
    BASELINE,
    CURRENT,
    SIDE_COUNT,
    NEITHER = SIDE_COUNT,
};

enum {
    MOST_DIMENSIONS = 8,
    NO_CAUSE = -1,
};

enum measure_shape {
    SHAPE_COUNT, // It is compared as a rate.
    SHAPE_RATIO, // Its amount over its volume.
    SHAPE_LEVEL, // Cells do not add up to it.
};

// Of one cell or many. `after - before` is their part of the measure's change.
struct sums {
    double amount[SIDE_COUNT], volume[SIDE_COUNT];
    double before, after, from_volume;
};

// The variance that chance gives to the logarithm of current over baseline.
struct noise {
    double of_amount, of_unit_cost;
};

struct cell {
    const char *names[MOST_DIMENSIONS];
    struct sums sums;
    double weights[SIDE_COUNT]; // What its counts are multiplied by; 0 if it is left out.
    struct noise noise;
    size_t last_entry; // Counted from 1, as is `earlier`.
    int cause;
    bool is_regular;
    bool removes[SIDE_COUNT]; // It took messages off its queue.
};

struct cell_entry {
    uint32_t earlier, slot;
    double amount, volume;
};

struct slot {
    int64_t start;
    double secs; // Observed.
    enum side side;
};

struct cells {
    sqlite3 *db;
    struct selection selection;
    struct measure measure;
    char timing[48]; // The source whose observed time the rates are over.
    enum measure_shape shape;
    char amount[256], volume[256]; // As SQL. A count may have no volume.
    struct name_list dimensions;   // The most telling first.

    struct cell **at;
    struct cell_entry *entries;
    struct slot *slots;
    size_t count, capacity, entry_count, entry_capacity, slot_count, slot_capacity;
    int64_t slot_length;
    void *tree;
};

// The selection's filters have to outlive the cells. Free them whether or not this succeeds.
bool cells_start(struct cells *cells, sqlite3 *db, const char *measure,
                 const struct selection *selection, struct error *error);
void cells_free(struct cells *cells);

// Reads the two windows or, with none, all the selected time as neither side.
bool cells_read(struct cells *cells, const struct window *windows, struct error *error);

// Ready to step: the dimensions and then `columns`, from a source of the model, over a window.
sqlite3_stmt *cells_select(const struct cells *cells, const char *source, const char *columns,
                           struct window window, struct error *error);

// The cell that a row of that is about, or NULL.
struct cell *cell_of_row(const struct cells *cells, sqlite3_stmt *row);

// Its position, or -1.
int cells_dimension(const struct cells *cells, const char *name);

// The cell's name in a dimension; empty if the measure has no such dimension.
const char *cell_name(const struct cells *cells, const struct cell *cell, const char *dimension);

// Some cells, side by side.
struct group {
    struct cell **at;
    size_t count;
};

// A copy of all the cells, in order of those dimensions. Free `at`, which is NULL without memory.
struct group cells_sorted(const struct cells *cells, unsigned dimensions);

// Takes from the front of sorted cells those that agree in the dimensions. False at the end.
bool group_next(struct group *rest, unsigned dimensions, struct group *group);

void sums_add(struct sums *sums, const struct sums *more);

static inline double change_of(const struct sums *sums)
{
    return sums->after - sums->before;
}
