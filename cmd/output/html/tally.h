// The worst of any number of things that are known by a hash, in bounded memory.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct tallied {
    uint64_t hash;
    double badness;  // Of its worst row.
    size_t position; // Of its first row, which breaks ties.
    // For the caller, after tally_finish():
    size_t row_count;
    bool is_detailed;
};

// Start with only the limit set.
struct tally {
    size_t limit;
    struct tallied *items;
    size_t count, capacity;
    size_t sorted; // How many of the first items are in order, with no repeats.
    size_t seen;
};

// Fails only for lack of memory.
bool tally_add(struct tally *tally, uint64_t hash, double badness);

// Keeps the worst, in the order that tally_find() needs. It may be called again to restore that.
void tally_finish(struct tally *tally);
struct tallied *tally_find(const struct tally *tally, uint64_t hash);

void tally_put_worst_first(struct tally *tally);
void tally_free(struct tally *tally);
