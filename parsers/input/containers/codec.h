// A library's decompressor, for a format whose files may be joined and each end in a checksum.
#pragma once

#include "parsers/base/span.h"

enum step {
    STEP_GOES_ON,
    STEP_ENDED, // The checksum is right.
    STEP_WRONG_CHECKSUM,
    STEP_CORRUPT,
    STEP_PAST_LIMIT,
    STEP_NO_MEMORY,
};

// A step moves both on, by what it has used and given.
struct flow {
    struct span packed;
    uint8_t *into;
    size_t room;
};

struct codec {
    const char *name;
    bool (*starts)(struct span bytes);
    // Stricter, for a search through bytes that could be anything. It may be NULL.
    bool (*surely_starts)(struct span bytes);
    uint8_t first_byte;
    size_t unread_trailer; // What is left of a member when its checksum is found to be wrong.

    // The state is `state_size` zeroed bytes at first. `begin` is called for each member, and gives
    // false if there is no memory.
    size_t state_size;
    bool (*begin)(void *state);
    enum step (*step)(void *state, struct flow *flow);
    void (*end)(void *state);
};

extern const struct codec gzip_codec, zlib_codec, zstd_codec, bzip2_codec, xz_codec;
