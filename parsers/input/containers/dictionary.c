#include "parsers/input/containers/dictionary.h"

void refuse_dictionary(struct stream *stream, const char *format)
{
    stream_fail(stream, "its %s dictionary takes more than the limit of %d MiB of memory", format,
                MAX_DICTIONARY_SIZE >> 20);
    error_hint(stream->status->error, "unpack it first, or in a pipe with '-' as the dump");
}

uint64_t zip_dictionary_size(const char *method, struct span packed)
{
    enum {
        LZMA_SIZE_AT = 5
    };
    if (strstr(method, "(lzma)"))
        return span_has(packed, LZMA_SIZE_AT, 4) ? span_little(packed, LZMA_SIZE_AT, 4)
                                                 : DICTIONARY_UNKNOWN;
    if (strstr(method, "(ppmd"))
        return span_has(packed, 0, 2) ? ((span_little(packed, 0, 2) >> 4 & 0xff) + 1) << 20
                                      : DICTIONARY_UNKNOWN;
    return strstr(method, "(xz)") ? DICTIONARY_UNKNOWN : 0; // Each block of xz names its own.
}

#if HAVE_LIBARCHIVE

#include <lzma.h>
#include <stdlib.h>

// As 7zFormat.txt has them.
enum {
    SIGNATURE_SIZE = 32,
    ID_END = 0,
    ID_HEADER = 1,
    ID_MAIN_STREAMS = 4,
    ID_PACK_INFO = 6,
    ID_UNPACK_INFO = 7,
    ID_SIZE = 9,
    ID_CRC = 10,
    ID_FOLDER = 11,
    ID_ENCODED_HEADER = 23,
    CODER_IS_COMPLEX = 0x10,
    CODER_HAS_PROPERTIES = 0x20,
    METHOD_LZMA2 = 0x21,
    METHOD_LZMA = 0x010103, // Its bytes read as a little-endian number, like the next.
    METHOD_PPMD = 0x010403,
    MAX_DIRECTORY_SIZE = 4 * 1024 * 1024, // The coders come long before the files' names.
};

// What a directory says of the archive's streams, or of the stream that the directory is packed in.
struct streams {
    struct span rest; // Absent once a read has gone past the end.
    uint64_t packed_at, dictionary_size;
    uint64_t method; // Of the last coder.
    struct span properties;
};

static struct span take(struct streams *streams, uint64_t size)
{
    const struct span bytes = span_sub(streams->rest, 0, size);
    streams->rest = span_from(streams->rest, size);
    return bytes;
}

static bool take_id(struct streams *streams, uint8_t id)
{
    return span_u8(streams->rest, 0) == id && take(streams, 1).data;
}

// The first byte's leading ones count the bytes that follow, and its other bits are the top ones.
static uint64_t take_number(struct streams *streams)
{
    const uint8_t first = span_u8(take(streams, 1), 0);
    size_t size = 0;
    while (size < 8 && first & 0x80 >> size)
        size++;
    const uint64_t low = span_little(take(streams, size), 0, size);
    return size == 8 ? low : low | (uint64_t)(first & 0x7f >> size) << 8 * size;
}

static void skip_numbers(struct streams *streams, uint64_t count)
{
    for (; count > 0 && streams->rest.data; count--)
        take_number(streams);
}

static void skip_checksums(struct streams *streams, uint64_t count)
{
    if (!take_id(streams, 1)) {
        const struct span defined = span_from(take(streams, 1 + (count + 7) / 8), 1);
        count = 0;
        for (size_t bit = 0; bit < 8 * defined.size; bit++)
            count += defined.data[bit / 8] >> bit % 8 & 1;
    }
    take(streams, 4 * count);
}

static uint64_t dictionary_of(uint64_t method, struct span properties)
{
    const uint64_t code = span_u8(properties, 0);
    if (method == METHOD_LZMA2)
        return code < 40 ? (2 | (code & 1)) << (code / 2 + 11) : UINT32_MAX;
    return method == METHOD_LZMA || method == METHOD_PPMD ? span_little(properties, 1, 4) : 0;
}

// A folder is a chain of coders. BCJ2's side streams add a MiB or two to the largest.
static void take_folder(struct streams *streams)
{
    uint64_t inputs = 0;
    uint64_t outputs = 0;
    for (uint64_t left = take_number(streams); left > 0 && streams->rest.data; left--) {
        const uint8_t flags = span_u8(take(streams, 1), 0);
        streams->method = span_little(take(streams, flags & 0x0f), 0, 8);
        inputs += flags & CODER_IS_COMPLEX ? take_number(streams) : 1;
        outputs += flags & CODER_IS_COMPLEX ? take_number(streams) : 1;
        streams->properties =
            take(streams, flags & CODER_HAS_PROPERTIES ? take_number(streams) : 0);
        const uint64_t size = dictionary_of(streams->method, streams->properties);
        streams->dictionary_size =
            size > streams->dictionary_size ? size : streams->dictionary_size;
    }
    const uint64_t packed = inputs - (outputs - 1);
    skip_numbers(streams, 2 * (outputs - 1) + (packed > 1 ? packed : 0));
}

static void take_streams(struct streams *streams)
{
    if (take_id(streams, ID_PACK_INFO)) {
        streams->packed_at = take_number(streams);
        const uint64_t count = take_number(streams);
        if (take_id(streams, ID_SIZE))
            skip_numbers(streams, count);
        if (take_id(streams, ID_CRC))
            skip_checksums(streams, count);
        take_id(streams, ID_END);
    }
    if (!take_id(streams, ID_UNPACK_INFO) || !take_id(streams, ID_FOLDER))
        return;
    uint64_t left = take_number(streams);
    for (take(streams, 1); left > 0 && streams->rest.data; left--)
        take_folder(streams);
}

static struct span read_at(FILE *file, uint64_t offset, uint8_t *into, size_t room)
{
    const bool is_there = offset <= INT64_MAX && fseeko(file, (off_t)offset, SEEK_SET) == 0;
    return (struct span){into, is_there ? fread(into, 1, room, file) : 0};
}

static struct span unpack_directory(const struct streams *streams, FILE *file, uint8_t *packed,
                                    uint8_t *into)
{
    lzma_filter filters[] = {
        {streams->method == METHOD_LZMA2 ? LZMA_FILTER_LZMA2 : LZMA_FILTER_LZMA1, NULL},
        {LZMA_VLI_UNKNOWN, NULL}};
    lzma_stream lzma = {.avail_out = MAX_DIRECTORY_SIZE};
    lzma.next_out = into;
    const bool is_ready = lzma_properties_decode(filters, NULL, streams->properties.data,
                                                 streams->properties.size) == LZMA_OK &&
                          lzma_raw_decoder(&lzma, filters) == LZMA_OK;
    const struct span bytes =
        read_at(file, SIGNATURE_SIZE + streams->packed_at, packed, MAX_DIRECTORY_SIZE);
    lzma.next_in = bytes.data;
    lzma.avail_in = bytes.size;
    // LZMA has no end mark here, so it may fail on the bytes after the directory.
    while (is_ready && lzma_code(&lzma, LZMA_RUN) == LZMA_OK && lzma.avail_in && lzma.avail_out) {
    }
    const size_t size = MAX_DIRECTORY_SIZE - lzma.avail_out;
    lzma_end(&lzma);
    free(filters[0].options);
    return (struct span){into, size};
}

uint64_t seven_zip_dictionary_size(FILE *file)
{
    enum {
        DIRECTORY_OFFSET_AT = 12
    };
    uint8_t *buffer = malloc(2 * (size_t)MAX_DIRECTORY_SIZE);
    if (!buffer)
        return DICTIONARY_UNKNOWN;
    const uint64_t at =
        span_little(read_at(file, 0, buffer, SIGNATURE_SIZE), DIRECTORY_OFFSET_AT, 8);
    struct streams streams = {.rest =
                                  read_at(file, SIGNATURE_SIZE + at, buffer, MAX_DIRECTORY_SIZE)};
    if (take_id(&streams, ID_ENCODED_HEADER)) {
        take_streams(&streams);
        if (streams.dictionary_size <= MAX_DICTIONARY_SIZE)
            streams.rest = unpack_directory(&streams, file, buffer, buffer + MAX_DIRECTORY_SIZE);
    }
    if (take_id(&streams, ID_HEADER) && take_id(&streams, ID_MAIN_STREAMS))
        take_streams(&streams);
    free(buffer);
    return fseek(file, 0, SEEK_SET) == 0 ? streams.dictionary_size : DICTIONARY_UNKNOWN;
}

#endif
