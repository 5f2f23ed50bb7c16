// zip, 7z, tar and compress, through libarchive.
#include "parsers/input/containers/archive_end.h"
#include "parsers/input/containers/container.h"

#include <stdio.h>

static bool is_zip(struct span head)
{
    // The second is an archive with no files. The others were allowed to split into volumes.
    return span_matches(head, 0, "PK\3\4", 4) || span_matches(head, 0, "PK\5\6", 4) ||
           span_matches(head, 0, "PK00PK\3\4", 8) || span_matches(head, 0, "PK\7\10PK\3\4", 8);
}

static bool is_tar(struct span head)
{
    return is_tar_header(head);
}

// What pax -z and compress write on z/OS UNIX.
static bool is_compress(struct span head)
{
    return span_u16(head, 0) == 0x1f9d;
}

static bool is_seven_zip(struct span head)
{
    return span_matches(head, 0, "7z\274\257\047\034", 6);
}

#if HAVE_LIBARCHIVE

#include "parsers/input/containers/dictionary.h"
#include "parsers/input/spool.h"

#include <archive.h>
#include <archive_entry.h>

enum {
    // libarchive looks ahead. This much of what it was given is kept, to go on where it stopped.
    HISTORY = 4096,
};

struct format {
    const char *name;
    int (*support)(struct archive *archive);
    // After the last member. True if what it found there is to be given as one more.
    bool (*end)(struct stream *stream);
    bool is_raw; // One file, with no header.
};

static const struct format zip_format, seven_zip_format;

struct unpacker {
    struct archive *archive;
    const struct format *format;
    uint64_t start; // Where libarchive started in the packed stream. Tars may be joined.
    bool broken;    // Nothing more can be read.
    bool lost;      // Looking for the next header.
    bool in_member;
    size_t members;
    size_t headers;        // Of folders and links too.
    size_t fed;            // Of the packed window.
    struct span block;     // Unpacked, and not yet given out.
    uint64_t block_offset; // In the member. A sparse file has holes between its blocks.
    uint64_t max_size;     // Of a member whose dictionary may be of any size; else 0.
    char unnamed[32];
    struct spool spool; // Only for 7z, whose directory is at its end.
    uint8_t spooled[64 * 1024];
};

static la_ssize_t feed(struct archive *archive, void *context, const void **bytes)
{
    (void)archive;
    struct stream *stream = context;
    struct unpacker *unpacker = stream->source;
    const size_t kept = unpacker->fed < HISTORY ? unpacker->fed : HISTORY;
    stream_skip(stream->packed, unpacker->fed - kept);
    const struct span fresh = span_from(stream_peek(stream->packed, kept + 1), kept);
    unpacker->fed = kept + fresh.size;
    *bytes = fresh.data;
    return (la_ssize_t)fresh.size;
}

static la_ssize_t feed_spooled(struct archive *archive, void *context, const void **bytes)
{
    (void)archive;
    struct stream *stream = context;
    struct unpacker *unpacker = stream->source;
    size_t size;
    *bytes = unpacker->spooled;
    if (spool_read(&unpacker->spool, unpacker->spooled, sizeof unpacker->spooled, &size,
                   stream->status->error))
        return (la_ssize_t)size;
    stream->status->failed = true;
    return ARCHIVE_FATAL;
}

static la_int64_t seek_spooled(struct archive *archive, void *context, la_int64_t offset,
                               int whence)
{
    (void)archive;
    FILE *file = ((struct unpacker *)((struct stream *)context)->source)->spool.file;
    return fseeko(file, (off_t)offset, whence) == 0 ? ftello(file) : ARCHIVE_FATAL;
}

static uint64_t packed_offset(const struct unpacker *unpacker)
{
    return unpacker->start + (uint64_t)archive_filter_bytes(unpacker->archive, -1);
}

static void note_fault(struct stream *stream, int result)
{
    struct unpacker *unpacker = stream->source;
    const char *message = archive_error_string(unpacker->archive);
    message = message ? message : "cut short";
    const bool is_spoiled = unpacker->in_member && stream->given > 0 &&
                            (unpacker->format == &seven_zip_format ||
                             (unpacker->format == &zip_format &&
                              !zip_is_cut_at(stream->packed, packed_offset(unpacker))));
    unpacker->in_member = false;
    unpacker->broken = result == ARCHIVE_FATAL;
    if (unpacker->broken)
        stream_skip(stream->packed, unpacker->fed);
    if (is_spoiled)
        stream_spoil(stream, 0);
    stream_fault(stream,
                 !is_spoiled              ? "the %s data cannot be read to its end (%.*s)"
                 : strstr(message, "CRC") ? "the %s checksum is wrong (%.*s), " NOTHING_IS_KEPT
                                          : "the %s data is corrupt (%.*s), " NOTHING_IS_KEPT,
                 unpacker->format->name, (int)strcspn(message, "\n"), message);
}

// Leaves the packed stream at the first byte that libarchive had no use for.
static void take_back(struct stream *stream)
{
    struct unpacker *unpacker = stream->source;
    const uint64_t used = packed_offset(unpacker);
    if (used > stream->packed->offset)
        stream_skip(stream->packed, (size_t)(used - stream->packed->offset));
    unpacker->broken = true;
}

static bool end_zip(struct stream *stream)
{
    take_back(stream);
    check_zip_directory(stream, ((struct unpacker *)stream->source)->headers);
    return false;
}

// libarchive checks each member against the directory, so the end has nothing more to tell.
static bool end_seven_zip(struct stream *stream)
{
    ((struct unpacker *)stream->source)->broken = true;
    return false;
}

static bool end_compress(struct stream *stream)
{
    take_back(stream);
    check_rest(stream, "compress");
    return false;
}

// libarchive takes any zeros for the end, so it is started again on what follows them.
static bool end_tar(struct stream *stream)
{
    struct unpacker *unpacker = stream->source;
    const uint64_t gap =
        unpacker->start + (uint64_t)archive_read_header_position(unpacker->archive);
    take_back(stream);
    unpacker->block_offset = pass_tar_end(stream, unpacker->start, gap);
    unpacker->broken = stream->packed->window.size == 0;
    archive_read_free(unpacker->archive);
    unpacker->archive = NULL;
    return unpacker->block_offset > 0 || (stream->fault[0] && !unpacker->broken);
}

static const struct format zip_format = {"zip", archive_read_support_format_zip_streamable, end_zip,
                                         false};
static const struct format seven_zip_format = {"7z", archive_read_support_format_7zip,
                                               end_seven_zip, false};
static const struct format tar_format = {"tar", archive_read_support_format_tar, end_tar, false};
static const struct format compress_format = {"compress", archive_read_support_filter_compress,
                                              end_compress, true};

static bool start(struct stream *stream)
{
    struct unpacker *unpacker = stream->source;
    const struct format *format = unpacker->format;
    struct archive *archive = unpacker->archive = archive_read_new();
    if (!archive || format->support(archive) != ARCHIVE_OK) {
        stream_fail(stream, "out of memory");
        return false;
    }
    if (format->is_raw) {
        archive_read_support_format_raw(archive);
        archive_read_support_format_empty(archive);
    }
    if (unpacker->spool.file)
        archive_read_set_seek_callback(archive, seek_spooled);
    unpacker->start = stream->packed->offset;
    unpacker->fed = 0;
    if (archive_read_open(archive, stream, NULL, unpacker->spool.file ? feed_spooled : feed,
                          NULL) != ARCHIVE_OK) {
        note_fault(stream, ARCHIVE_FATAL);
        return false;
    }
    // It undoes the same filter over and over by itself, which would get round the nesting limit.
    if (archive_filter_count(archive) > 2)
        stream_fail(stream, "%s is nested directly in %s", format->name, format->name);
    return !stream->status->failed;
}

// In a tar, each block of a file whose header is damaged asks for a retry. One is passed on.
static int next_file(struct unpacker *unpacker, struct archive_entry **entry)
{
    for (;;) {
        const int result = archive_read_next_header(unpacker->archive, entry);
        if (result == ARCHIVE_RETRY && unpacker->lost)
            continue;
        unpacker->lost = result == ARCHIVE_RETRY;
        if (result != ARCHIVE_OK && result != ARCHIVE_WARN)
            return result;
        unpacker->headers++;
        if (archive_entry_filetype(*entry) == AE_IFREG && !archive_entry_hardlink(*entry))
            return result;
    }
}

// libarchive sets no limit of its own.
static void limit_zip_dictionary(struct stream *stream)
{
    struct unpacker *unpacker = stream->source;
    if (unpacker->format != &zip_format)
        return;
    const uint64_t at = packed_offset(unpacker);
    const uint64_t size =
        zip_dictionary_size(archive_format_name(unpacker->archive),
                            span_from(stream->packed->window, at - stream->packed->offset));
    // No more of a dictionary takes up memory than has been unpacked.
    unpacker->max_size = size == DICTIONARY_UNKNOWN ? MAX_DICTIONARY_SIZE : 0;
    if (size != DICTIONARY_UNKNOWN && size > MAX_DICTIONARY_SIZE)
        refuse_dictionary(stream, "zip");
}

static const char *next_member(struct stream *stream)
{
    struct unpacker *unpacker = stream->source;
    snprintf(unpacker->unnamed, sizeof unpacker->unnamed, "file %zu", ++unpacker->members);
    unpacker->block = (struct span){0};
    unpacker->block_offset = 0;
    unpacker->in_member = false;
    struct archive_entry *entry = NULL;
    int result = ARCHIVE_EOF;
    while (result == ARCHIVE_EOF) {
        if (unpacker->broken || (!unpacker->archive && !start(stream)))
            return NULL;
        result = next_file(unpacker, &entry);
        if (result == ARCHIVE_EOF && unpacker->format->end(stream))
            return unpacker->unnamed;
    }
    if (result != ARCHIVE_OK && result != ARCHIVE_WARN) {
        note_fault(stream, unpacker->lost ? result : ARCHIVE_FATAL);
        return unpacker->lost ? unpacker->unnamed : NULL;
    }
    unpacker->in_member = true;
    if (archive_entry_is_encrypted(entry)) {
        stream_fail(stream, "it is encrypted");
        error_hint(stream->status->error, "unpack it first");
    }
    limit_zip_dictionary(stream);
    const char *name = archive_entry_pathname(entry);
    return name ? name : unpacker->unnamed;
}

static void next_block(struct stream *stream)
{
    struct unpacker *unpacker = stream->source;
    const void *bytes = NULL;
    size_t size = 0;
    la_int64_t offset = 0;
    const int result = archive_read_data_block(unpacker->archive, &bytes, &size, &offset);
    if (result == ARCHIVE_EOF) {
        unpacker->in_member = false;
        if (unpacker->format->is_raw)
            unpacker->format->end(stream);
    } else if (result != ARCHIVE_OK) {
        note_fault(stream, result);
    } else if (size > 0) {
        unpacker->block = (struct span){bytes, size};
        unpacker->block_offset = (uint64_t)offset;
    }
}

static size_t read_member(struct stream *stream, uint8_t *into, size_t room)
{
    struct unpacker *unpacker = stream->source;
    while (unpacker->block.size == 0 && unpacker->in_member)
        next_block(stream);
    if (unpacker->max_size && stream->given > unpacker->max_size)
        refuse_dictionary(stream, unpacker->format->name);
    const bool in_hole = stream->given < unpacker->block_offset;
    const uint64_t ready = in_hole ? unpacker->block_offset - stream->given : unpacker->block.size;
    const size_t size = ready < room ? (size_t)ready : room;
    if (in_hole)
        memset(into, 0, size);
    else if (size > 0) {
        memcpy(into, unpacker->block.data, size);
        unpacker->block = span_from(unpacker->block, size);
    }
    return size;
}

static void close_archive(struct stream *stream)
{
    struct unpacker *unpacker = stream->source;
    archive_read_free(unpacker->archive);
    spool_close(&unpacker->spool);
}

static void open_zip(struct stream *stream)
{
    ((struct unpacker *)stream->source)->format = &zip_format;
}

static void open_tar(struct stream *stream)
{
    ((struct unpacker *)stream->source)->format = &tar_format;
}

static bool copy_to_spool(struct stream *packed, struct spool *spool)
{
    bool ok = spool_open(spool, packed->status->error);
    for (; ok && stream_peek(packed, 1).size > 0; stream_skip(packed, packed->window.size))
        ok = spool_append(spool, packed->window, packed->status->error);
    return ok && !packed->status->failed;
}

static void open_seven_zip(struct stream *stream)
{
    struct unpacker *unpacker = stream->source;
    unpacker->format = &seven_zip_format;
    if (!copy_to_spool(stream->packed, &unpacker->spool))
        stream->status->failed = true;
    else if (seven_zip_dictionary_size(unpacker->spool.file) > MAX_DICTIONARY_SIZE)
        refuse_dictionary(stream, "7z");
}

static void open_compress(struct stream *stream)
{
    ((struct unpacker *)stream->source)->format = &compress_format;
    next_member(stream);
}

#define CONTAINER(format, shown, members, is_checked)                                   \
    const struct container format##_container = {.name = (shown),                       \
                                                 .recognises = is_##format,             \
                                                 .state_size = sizeof(struct unpacker), \
                                                 .open = open_##format,                 \
                                                 .read = read_member,                   \
                                                 .close = close_archive,                \
                                                 .next_member = (members),              \
                                                 .has_checksum = (is_checked)}

#else

#define CONTAINER(format, shown, members, is_checked) \
    const struct container format##_container = {.name = (shown), .recognises = is_##format}

#endif

CONTAINER(zip, "zip", next_member, true);
CONTAINER(seven_zip, "7z", next_member, true);
CONTAINER(tar, "tar", next_member, false);
CONTAINER(compress, "compress", NULL, false);
