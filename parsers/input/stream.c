#include "parsers/input/stream.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    CAPACITY = 4 * STREAM_MAX_PEEK,
    // Small enough that what was read is still in the processor's cache when it is parsed.
    READ_SIZE = 256 * 1024,
    // Real dumps shrink some 20 times. Nested containers could otherwise expand without end.
    MAX_EXPANSION = 20000,
    FREE_EXPANSION = 64 * 1024 * 1024,
};

bool stream_open(struct stream *stream)
{
    stream->buffer = malloc(STREAM_HEADROOM + CAPACITY);
    if (!stream->buffer)
        return fail_memory(stream->status->error);
    memset(stream->buffer, 0, STREAM_HEADROOM);
    stream->window = (struct span){stream->buffer + STREAM_HEADROOM, 0};
    return true;
}

void stream_close(struct stream *stream)
{
    free(stream->buffer);
}

static void count_bytes(struct stream *stream, size_t size)
{
    struct stream_status *status = stream->status;
    *(stream->packed ? &status->unpacked_bytes : &status->file_bytes) += size;
    if (status->unpacked_bytes > FREE_EXPANSION + MAX_EXPANSION * status->file_bytes)
        stream_fail(stream, "it unpacks to more than %d times its size", MAX_EXPANSION);
}

static size_t read_some(struct stream *stream, uint8_t *into, size_t room)
{
    const size_t got = stream->status->failed ? 0 : stream->read(stream, into, room);
    stream->given += got;
    count_bytes(stream, got);
    stream->ended = stream->ended || got == 0;
    if (stream->is_spoiled && stream->spoiled_from < stream->given &&
        !spoils_add(stream->spoils, stream->spoiled_from))
        stream_fail(stream, "out of memory");
    stream->is_spoiled = false;
    return got;
}

static size_t read_unspoiled(struct stream *stream, uint8_t *into)
{
    const uint64_t start = stream->given;
    const uint64_t spoil = stream->spoils ? spoils_next(stream->spoils, start) : UINT64_MAX;
    const size_t got = read_some(stream, into, READ_SIZE);
    if (stream->given <= spoil)
        return got;
    const size_t sound = (size_t)(spoil - start);
    while (!stream->ended)
        read_some(stream, into + sound, READ_SIZE - sound);
    stream->withheld = stream->given - spoil;
    return sound;
}

void stream_fill(struct stream *stream, size_t size)
{
    uint8_t *start = stream->buffer + STREAM_HEADROOM;
    size_t at = (size_t)(stream->window.data - start);
    if (at + size + READ_SIZE > CAPACITY) {
        stream->window.data = memmove(start, start + at, stream->window.size);
        at = 0;
    }
    while (stream->window.size < size && !stream->ended)
        stream->window.size += read_unspoiled(stream, start + at + stream->window.size);
}

void stream_drain(struct stream *stream)
{
    while (stream_peek(stream, 1).size > 0)
        stream_skip(stream, stream->window.size);
}

void stream_spoil(struct stream *stream, uint64_t from)
{
    stream->is_spoiled = stream->spoils != NULL;
    stream->spoiled_from = from;
}

void stream_start_member(struct stream *stream)
{
    stream_skip(stream, stream->window.size);
    stream->offset = stream->given = stream->withheld = 0;
    stream->ended = false;
    stream->fault[0] = '\0';
    stream->spoils->content++;
}

void stream_fault(struct stream *stream, const char *format, ...)
{
    stream->ended = true;
    // When the bytes ran out because of a fault further out, that one is the cause.
    struct stream *packed = stream->packed;
    if (packed && packed->fault[0] && packed->window.size == 0) {
        memcpy(stream->fault, packed->fault, sizeof stream->fault);
        packed->fault[0] = '\0';
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(stream->fault, sizeof stream->fault, format, arguments);
    va_end(arguments);
}

bool stream_resume(struct stream *stream)
{
    if (!stream->fault[0] && stream->withheld == 0)
        return false;
    stream->offset += stream->withheld;
    stream->withheld = 0;
    stream->fault[0] = '\0';
    stream->ended = false;
    return true;
}
