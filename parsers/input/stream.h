// Bytes from a file or a container, seen through a window of fixed size that only moves forward.
#pragma once

#include "parsers/base/error.h"
#include "parsers/base/span.h"
#include "parsers/input/spoils.h"

enum {
    STREAM_MAX_PEEK = 512 * 1024,
    // This many bytes before a window may be pointed at, to stand for an RDW that is not there.
    STREAM_HEADROOM = 4,
    FAULT_SIZE = 256,
};

// What the streams of one file share. Once `failed` is set they all end, and `error` says why.
struct stream_status {
    struct error *error;
    bool failed;
    uint64_t file_bytes, unpacked_bytes;
};

struct stream {
    // Gives up to `room` bytes, and 0 at the end. It may also call stream_fault() or stream_fail().
    size_t (*read)(struct stream *stream, uint8_t *into, size_t room);
    void *source;
    struct stream *packed; // What a container reads from; NULL for the file.
    struct stream_status *status;
    struct spoils *spoils; // Of its depth. With NULL, nothing is withheld.

    uint8_t *buffer;
    struct span window;
    uint64_t offset;        // Of the window's first byte.
    bool ended;             // Nothing follows the window, short of stream_resume().
    char fault[FAULT_SIZE]; // The damage that ended it, or empty.
    uint64_t given;         // By the earlier calls of `read`.
    uint64_t withheld;      // Spoiled bytes between the window and the fault.
    bool is_spoiled;        // From `spoiled_from`, by this call of `read`.
    uint64_t spoiled_from;
};

// Set the first five members, and zero the rest, before this.
bool stream_open(struct stream *stream);
void stream_close(struct stream *stream);

void stream_fill(struct stream *stream, size_t size);

// At least `size` bytes unless the stream ends first. They stay valid until the next peek.
static inline struct span stream_peek(struct stream *stream, size_t size)
{
    if (stream->window.size < size && !stream->ended)
        stream_fill(stream, size);
    return stream->window;
}

// No more than the window holds.
static inline void stream_skip(struct stream *stream, size_t size)
{
    stream->window = span_from(stream->window, size);
    stream->offset += size;
}

// Skips to the end, or to the next fault.
void stream_drain(struct stream *stream);

// Ends the stream at damage. Bytes from before and after a fault never share a window.
void stream_fault(struct stream *stream, const char *format, ...) PRINTF_LIKE(2);

// Says that the bytes from there, counted as `given` is, up to the fault that follows may be wrong.
// The next reading of the file withholds them.
void stream_spoil(struct stream *stream, uint64_t from);

// Starts on an archive's next member.
void stream_start_member(struct stream *stream);

// Goes on after a fault, with whatever the source can still give. False if there was no fault.
bool stream_resume(struct stream *stream);

// Gives up on the whole file.
#define stream_fail(stream, ...) \
    (error_set((stream)->status->error, __VA_ARGS__), (void)((stream)->status->failed = true))
