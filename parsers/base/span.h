// The one way to read untrusted bytes: a view that knows its length. Integers are big-endian.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

struct span {
    const uint8_t *data; // NULL for bytes that are absent, as opposed to empty.
    size_t size;
};

static inline bool span_has(struct span span, uint64_t offset, uint64_t size)
{
    return span.data && offset <= span.size && size <= span.size - offset;
}

// Absent unless the whole range lies inside the span.
static inline struct span span_sub(struct span span, uint64_t offset, uint64_t size)
{
    if (!span_has(span, offset, size))
        return (struct span){NULL, 0};
    return (struct span){span.data + offset, (size_t)size};
}

static inline struct span span_from(struct span span, uint64_t offset)
{
    return span_sub(span, offset, span.size - offset);
}

// Reads past the end give zero.
static inline uint8_t span_u8(struct span span, uint64_t offset)
{
    return span.data && offset < span.size ? span.data[offset] : 0;
}

static inline uint16_t span_u16(struct span span, uint64_t offset)
{
    if (!span_has(span, offset, 2))
        return 0;
    return (uint16_t)(span.data[offset] << 8 | span.data[offset + 1]);
}

static inline uint32_t span_u32(struct span span, uint64_t offset)
{
    if (!span_has(span, offset, 4))
        return 0;
    const uint8_t *at = span.data + offset;
    return (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3];
}

static inline uint64_t span_u64(struct span span, uint64_t offset)
{
    if (!span_has(span, offset, 8))
        return 0;
    return (uint64_t)span_u32(span, offset) << 32 | span_u32(span, offset + 4);
}

// Little-endian, of up to eight bytes, as archives and some framings write numbers.
static inline uint64_t span_little(struct span span, uint64_t offset, size_t size)
{
    uint64_t value = 0;
    while (size-- > 0)
        value = value << 8 | span_u8(span, offset + size);
    return value;
}

static inline bool span_matches(struct span span, uint64_t offset, const void *bytes, size_t size)
{
    return span_has(span, offset, size) && memcmp(span.data + offset, bytes, size) == 0;
}

static inline bool span_is_zero(struct span span)
{
    return span.size == 0 ||
           (span.data[0] == 0 && memcmp(span.data, span.data + 1, span.size - 1) == 0);
}
