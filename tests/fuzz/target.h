// What the libFuzzer targets share.
#pragma once

#include "parsers/input/input.h"
#include "parsers/input/stream.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// Unlike assert(), this stays in a release build.
#define REQUIRE(condition) ((condition) ? (void)0 : abort())

// A copy with room for an RDW before it and nothing after, so that ASan sees any read outside.
// Free its data less RDW_SIZE.
struct span copy_behind_rdw(const uint8_t *data, size_t size);

// A sink that requires records and damage to come in order, without overlap. `position` is its own.
struct input_sink checking_sink(uint64_t *position);

// A stream of bytes that are in memory already, with their headroom. It needs no closing.
static inline struct stream stream_over(struct span bytes, struct stream_status *status)
{
    return (struct stream){.status = status, .window = bytes, .ended = true};
}
