// Where a file's containers gave bytes that their checksums then disowned. One reading finds the
// places, and the next withholds the bytes.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Spoiled bytes run from here to the container's next fault.
struct spoil {
    uint64_t content; // Which of the files that are unpacked at this depth, counted from 1.
    uint64_t from;
};

struct spoil_list {
    struct spoil *items; // In the order of reading.
    size_t count, capacity;
};

// For the containers at one depth of nesting. Start from {0}.
struct spoils {
    struct spoil_list known, found; // By the last reading, and by this one.
    uint64_t content;
    size_t passed; // Of the known ones.
};

// False if there is no memory.
bool spoils_add(struct spoils *spoils, uint64_t from);

// Where the present content is next known to be spoiled, at `offset` or later; else UINT64_MAX.
uint64_t spoils_next(struct spoils *spoils, uint64_t offset);

// Ends a reading, for the depths from the outermost in. True if it found just what was known.
bool spoils_settle(struct spoils *depths, size_t count);

void spoils_free(struct spoils *spoils);
