#include "parsers/input/containers/archive_end.h"

#include "parsers/input/framings/padding.h"

enum {
    ZIP_ENTRY_SIZE = 46,
    ZIP_END_SIZE = 22,
    TAR_MAGIC_AT = 257,
    TAR_BLOCK_SIZE = 512,
    TAR_END_SIZE = 2 * TAR_BLOCK_SIZE,
};

// An SMF record could hold this word by chance, but not after a file name and an octal mode.
bool is_tar_header(struct span bytes)
{
    const uint8_t mode = span_u8(bytes, 103);
    return span_matches(bytes, TAR_MAGIC_AT, "ustar", 5) && span_u8(bytes, 0) != 0 && mode >= '0' &&
           mode <= '7';
}

void check_rest(struct stream *stream, const char *format)
{
    struct stream *packed = stream->packed;
    while (stream_peek(packed, 1).size > 0 && is_file_padding(span_u8(packed->window, 0)))
        stream_skip(packed, 1);
    if (packed->window.size > 0)
        stream_fault(stream, "other bytes follow the %s data", format);
}

void check_zip_directory(struct stream *stream, size_t found)
{
    struct stream *packed = stream->packed;
    size_t listed = 0;
    for (bool is_end = false; !is_end;) {
        const struct span bytes = stream_peek(packed, ZIP_ENTRY_SIZE);
        size_t size = 1;
        is_end = span_matches(bytes, 0, "PK\5\6", 4);
        if (is_end) {
            size = ZIP_END_SIZE + span_little(bytes, 20, 2);
        } else if (span_matches(bytes, 0, "PK\1\2", 4)) {
            size = ZIP_ENTRY_SIZE + span_little(bytes, 28, 2) + span_little(bytes, 30, 2) +
                   span_little(bytes, 32, 2);
            listed++;
        }
        if (stream_peek(packed, size).size < size) {
            stream_skip(packed, packed->window.size);
            stream_fault(stream, "the zip's directory is cut short or damaged");
            return;
        }
        stream_skip(packed, size);
    }
    if (listed > found)
        stream_fault(stream, "the zip lists %zu files, but only %zu could be found", listed, found);
    else
        check_rest(stream, "zip");
}

// Altered data can make a member run on through the directory, to the end of a whole zip.
bool zip_is_cut_at(const struct stream *packed, uint64_t offset)
{
    const struct span bytes = packed->window;
    return packed->ended && packed->offset + bytes.size < offset + ZIP_ENTRY_SIZE &&
           !span_matches(bytes, bytes.size - ZIP_END_SIZE, "PK\5\6", 4);
}

// A tar ends in two zeroed blocks, and as many more as fill its last record.
static bool is_tar_end(uint64_t zeros, uint64_t tar_size)
{
    static const uint64_t record_sizes[] = {TAR_BLOCK_SIZE, 4096, 5120, 10240, 32256, 32768, 65536};
    for (size_t i = 0; i < COUNT_OF(record_sizes); i++)
        if (zeros < TAR_END_SIZE + record_sizes[i] && tar_size % record_sizes[i] == 0)
            return true;
    return false;
}

uint64_t pass_tar_end(struct stream *stream, uint64_t start, uint64_t gap)
{
    struct stream *packed = stream->packed;
    while (stream_peek(packed, TAR_BLOCK_SIZE).size >= TAR_BLOCK_SIZE &&
           span_is_zero(span_sub(packed->window, 0, TAR_BLOCK_SIZE)))
        stream_skip(packed, TAR_BLOCK_SIZE);
    const uint64_t end = packed->offset;
    const bool is_last = is_all_padding(stream_peek(packed, MAX_PADDING + 1));
    if (is_last)
        stream_skip(packed, packed->window.size);
    while (stream_peek(packed, TAR_BLOCK_SIZE).size > 0 && !is_tar_header(packed->window))
        stream_skip(packed,
                    packed->window.size < TAR_BLOCK_SIZE ? packed->window.size : TAR_BLOCK_SIZE);

    if (end == gap)
        stream_fault(stream, "the tar file is cut short between two members");
    else if (!is_last && packed->offset > end)
        stream_fault(stream, "the header of a tar member is zeroed");
    else if (!is_tar_end(end - gap, end - start))
        return end - gap;
    return 0;
}
