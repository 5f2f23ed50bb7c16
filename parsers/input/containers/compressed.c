// gzip, zlib, zstd, bzip2 and xz: any number of members, with padding between them. A member that
// is cut short keeps what it gave. One that is corrupt is spoiled, as its damage may lie anywhere.
#include "parsers/input/containers/codec.h"
#include "parsers/input/containers/container.h"
#include "parsers/input/containers/dictionary.h"
#include "parsers/input/framings/padding.h"

#include <stdlib.h>

enum {
    HEADER_SIZE = 10,
    // A member that was cut runs on into whatever was appended, before it is found to be corrupt.
    // This much of what it consumed is kept, to go back to the next member.
    HISTORY = STREAM_MAX_PEEK / 2,
    GZIP_SIZE_BYTES = 4,
    MAX_STRAY_OUTPUT = 256 * 1024,
};

// Places in the packed stream and in the unpacked one.
struct place {
    uint64_t packed, unpacked;
};

struct members {
    const struct codec *codec;
    void *state;
    bool in_member;
    bool lost;           // After a fault, until the next member.
    size_t used;         // Of the packed window, by this member.
    struct place start;  // Of this member.
    struct place header; // Of the first other member that this one has lately run into.
    uint64_t searched;   // Packed bytes before this are not gone back over a second time.
};

static void open_members(struct stream *stream, const struct codec *codec)
{
    struct members *members = stream->source;
    members->codec = codec;
    members->state = calloc(1, codec->state_size);
    if (!members->state)
        stream_fail(stream, "out of memory");
}

static void close_members(struct stream *stream)
{
    struct members *members = stream->source;
    if (members->state)
        members->codec->end(members->state);
    free(members->state);
}

static bool surely_starts(const struct codec *codec, struct span bytes)
{
    return codec->surely_starts && codec->surely_starts(bytes);
}

// The first place after the first byte where a member starts, or else `to`.
static size_t find_header(const struct codec *codec, struct span bytes, size_t to)
{
    for (size_t at = 1; codec->surely_starts && bytes.data && at < to; at++) {
        const uint8_t *found = memchr(bytes.data + at, codec->first_byte, to - at);
        if (!found)
            break;
        at = (size_t)(found - bytes.data);
        if (codec->surely_starts(span_from(bytes, at)))
            return at;
    }
    return to;
}

static bool start_member(struct stream *stream)
{
    struct members *members = stream->source;
    const struct codec *codec = members->codec;
    for (;; stream_skip(stream->packed, 1)) {
        const struct span rest = stream_peek(stream->packed, HEADER_SIZE);
        if (rest.size == 0)
            return false;
        if (members->lost ? surely_starts(codec, rest) : codec->starts(rest))
            break;
        if (!members->lost && !is_file_padding(rest.data[0])) {
            members->lost = true;
            stream_fault(stream, "other bytes follow the %s data", codec->name);
            return false;
        }
    }
    members->lost = false;
    members->start = members->header = (struct place){stream->packed->offset, stream->given};
    members->in_member = codec->begin(members->state);
    if (!members->in_member)
        stream_fail(stream, "out of memory");
    return members->in_member;
}

static bool has_run_into_header(const struct members *members, const struct stream *packed)
{
    return members->header.packed > members->start.packed &&
           members->header.packed >= packed->offset;
}

// A header inside a member can be that of a file which it holds. Then the member ends where it
// should, with nothing but padding or another member after it.
static bool ends_in_place(const struct members *members, struct stream *packed)
{
    const size_t end = members->used + members->codec->unread_trailer;
    const struct span rest = span_from(stream_peek(packed, end + HEADER_SIZE), end);
    return packed->window.size >= end && (members->codec->starts(rest) || is_all_padding(rest));
}

// Altered data can make a gzip miss its own end. The size in its trailer shows that it was whole.
static bool is_gzip_trailer_before(const struct stream *stream, struct place end)
{
    const struct members *members = stream->source;
    const struct span trailer =
        span_sub(stream->packed->window, end.packed - stream->packed->offset - GZIP_SIZE_BYTES,
                 GZIP_SIZE_BYTES);
    const uint32_t size = (uint32_t)span_little(trailer, 0, GZIP_SIZE_BYTES);
    const uint32_t unpacked = (uint32_t)(end.unpacked - members->start.unpacked);
    const uint32_t distance = size > unpacked ? size - unpacked : unpacked - size;
    return members->codec == &gzip_codec && distance < MAX_STRAY_OUTPUT && size > unpacked / 8;
}

// `given` counts the bytes of this read too.
static void abandon_member(struct stream *stream, enum step step, uint64_t given)
{
    struct members *members = stream->source;
    struct stream *packed = stream->packed;
    const struct place reached = {packed->offset + members->used, given};
    const bool has_overrun = has_run_into_header(members, packed) &&
                             !(step == STEP_WRONG_CHECKSUM && ends_in_place(members, packed));
    const struct place end = has_overrun ? members->header : reached;
    const bool is_cut =
        (has_overrun || step == STEP_GOES_ON) && !is_gzip_trailer_before(stream, end);
    stream_spoil(stream, is_cut ? end.unpacked : members->start.unpacked);

    const uint64_t next = members->searched <= end.packed ? end.packed : reached.packed;
    stream_skip(packed, next > members->start.packed ? (size_t)(next - packed->offset) : 1);
    members->searched = reached.packed;
    members->used = 0;
    members->in_member = false;
    members->lost = true;

    stream_fault(stream,
                 is_cut                        ? "the %s data is cut short"
                 : step == STEP_WRONG_CHECKSUM ? "the %s checksum is wrong, " NOTHING_IS_KEPT
                                               : "the %s data is corrupt, " NOTHING_IS_KEPT,
                 members->codec->name);
}

// The bytes for the next step. They stop before another member's header, whose place is noted.
static struct span next_packed(struct stream *stream)
{
    enum {
        STEP_SIZE = 16 * 1024
    };
    struct members *members = stream->source;
    struct stream *packed = stream->packed;
    if (members->used > HISTORY) {
        stream_skip(packed, members->used - HISTORY);
        members->used = HISTORY;
    }
    const struct span bytes =
        span_from(stream_peek(packed, members->used + 2 * (size_t)HEADER_SIZE), members->used);
    if (!has_run_into_header(members, packed) && surely_starts(members->codec, bytes))
        members->header = (struct place){packed->offset + members->used, stream->given};
    const size_t ready = packed->ended ? bytes.size : bytes.size - HEADER_SIZE;
    return (struct span){bytes.data,
                         find_header(members->codec, bytes, ready < STEP_SIZE ? ready : STEP_SIZE)};
}

static size_t read_members(struct stream *stream, uint8_t *into, size_t room)
{
    struct members *members = stream->source;
    struct flow flow = {.room = room};
    flow.into = into;
    while (flow.room == room && !stream->ended && !stream->status->failed &&
           (members->in_member || start_member(stream))) {
        flow.packed = next_packed(stream);
        const size_t offered = flow.packed.size;
        const enum step step = members->codec->step(members->state, &flow);
        members->used += offered - flow.packed.size;
        if (step == STEP_ENDED) {
            stream_skip(stream->packed, members->used);
            members->used = 0;
            members->in_member = false;
        } else if (step == STEP_NO_MEMORY) {
            stream_fail(stream, "out of memory");
        } else if (step == STEP_PAST_LIMIT) {
            refuse_dictionary(stream, members->codec->name);
        } else if (step != STEP_GOES_ON || (offered == 0 && flow.room == room)) {
            abandon_member(stream, step, stream->given + room - flow.room);
        }
    }
    return room - flow.room;
}

#define CONTAINER(format, is_built)                                                        \
    static bool is_##format(struct span head)                                              \
    {                                                                                      \
        return format##_codec.starts(head);                                                \
    }                                                                                      \
    static void open_##format(struct stream *stream)                                       \
    {                                                                                      \
        open_members(stream, &format##_codec);                                             \
    }                                                                                      \
    const struct container format##_container = {.name = #format,                          \
                                                 .recognises = is_##format,                \
                                                 .state_size = sizeof(struct members),     \
                                                 .open = open_##format,                    \
                                                 .read = (is_built) ? read_members : NULL, \
                                                 .close = close_members,                   \
                                                 .has_checksum = true}

CONTAINER(gzip, true);
CONTAINER(zlib, true);
CONTAINER(zstd, HAVE_LIBARCHIVE);
CONTAINER(bzip2, HAVE_LIBARCHIVE);
CONTAINER(xz, HAVE_LIBARCHIVE);
