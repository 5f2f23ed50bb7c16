// Transfers pad a file to a whole number of fixed records, or end it with a mark.
#pragma once

#include "parsers/records/record.h"

enum {
    MAX_PADDING = 64 * 1024 // More zeros than this are a file that was never filled.
};

static inline bool is_file_padding(uint8_t byte)
{
    return byte == 0 || byte == ' ' || byte == 0x40 || byte == '\n' || byte == '\r' || byte == 0x1a;
}

// At the start of `bytes`, up to MAX_PADDING.
static inline size_t padding_size(struct span bytes)
{
    size_t size = 0;
    while (size < bytes.size && size < MAX_PADDING && is_file_padding(bytes.data[size]))
        size++;
    return size;
}

static inline bool is_all_padding(struct span bytes)
{
    return bytes.size <= MAX_PADDING && padding_size(bytes) == bytes.size;
}

enum dump_part {
    PART_UNKNOWN, // No header has been seen.
    PART_BODY,
    PART_AFTER_TRAILER,
};

enum dump_part dump_part_after(enum dump_part part, const struct record *record);

// Zeros can also be records that never arrived. `end` is the offset after them.
bool zeros_are_padding(size_t size, uint64_t end, enum dump_part part, bool end_the_file);
