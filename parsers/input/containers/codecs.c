#include "parsers/input/containers/codec.h"
#include "parsers/input/containers/dictionary.h"

#define ZLIB_CONST
#include <zlib.h>

static void move_on(struct flow *flow, size_t packed_left, size_t room_left)
{
    flow->packed = span_from(flow->packed, flow->packed.size - packed_left);
    flow->into += flow->room - room_left;
    flow->room = room_left;
}

static bool is_gzip(struct span bytes)
{
    return span_matches(bytes, 0, "\x1f\x8b\x08", 3);
}

// Compressed data holds the magic number alone once in 16 MB.
static bool is_surely_gzip(struct span bytes)
{
    const uint8_t system = span_u8(bytes, 9);
    return is_gzip(bytes) && span_u8(bytes, 3) < 0x20 && (span_u8(bytes, 8) & ~6) == 0 &&
           (system < 20 || system == 255);
}

// Deflate with the usual window, at each of the four levels that a header can name.
static bool is_zlib(struct span bytes)
{
    const uint16_t word = span_u16(bytes, 0);
    return word == 0x7801 || word == 0x785e || word == 0x789c || word == 0x78da;
}

static bool begin_inflate(void *state)
{
    enum {
        EITHER_HEADER = 32
    };
    z_stream *zlib = state;
    return (zlib->state ? inflateReset(zlib) : inflateInit2(zlib, EITHER_HEADER + MAX_WBITS)) ==
           Z_OK;
}

static enum step step_inflate(void *state, struct flow *flow)
{
    z_stream *zlib = state;
    zlib->next_in = flow->packed.data;
    zlib->avail_in = (uInt)flow->packed.size;
    zlib->next_out = flow->into;
    zlib->avail_out = (uInt)flow->room;
    const int result = inflate(zlib, Z_NO_FLUSH);
    move_on(flow, zlib->avail_in, zlib->avail_out);
    if (result == Z_OK || result == Z_BUF_ERROR)
        return STEP_GOES_ON;
    if (result == Z_MEM_ERROR)
        return STEP_NO_MEMORY;
    if (result == Z_STREAM_END)
        return STEP_ENDED;
    return zlib->msg && strcmp(zlib->msg, "incorrect data check") == 0 ? STEP_WRONG_CHECKSUM
                                                                       : STEP_CORRUPT;
}

static void end_inflate(void *state)
{
    inflateEnd(state);
}

#define DECOMPRESSOR(format, state) \
    .state_size = sizeof(state), .begin = begin_##format, .step = step_##format, .end = end_##format

const struct codec gzip_codec = {.name = "gzip",
                                 .starts = is_gzip,
                                 .surely_starts = is_surely_gzip,
                                 .first_byte = 0x1f,
                                 .unread_trailer = 4,
                                 DECOMPRESSOR(inflate, z_stream)};
const struct codec zlib_codec = {
    .name = "zlib", .starts = is_zlib, DECOMPRESSOR(inflate, z_stream)};

// Of the next byte, two bits are reserved and two would name a dictionary.
static bool is_surely_zstd(struct span bytes)
{
    return span_u32(bytes, 0) == 0x28b52ffd && (span_u8(bytes, 4) & 0x1b) == 0;
}

// The second is a skippable frame, with which the parallel compressor starts.
static bool is_zstd(struct span bytes)
{
    return span_u32(bytes, 0) == 0x28b52ffd || (span_u32(bytes, 0) & 0xf0ffffff) == 0x502a4d18;
}

// The second mark is the end of a file that has no data.
static bool is_bzip2(struct span bytes)
{
    return span_matches(bytes, 0, "BZh", 3) &&
           (span_matches(bytes, 4, "1AY&SY", 6) || span_matches(bytes, 4, "\027rE8P\220", 6));
}

static bool is_xz(struct span bytes)
{
    return span_matches(bytes, 0, "\3757zXZ", 6);
}

#if HAVE_LIBARCHIVE

#include <bzlib.h>
#include <lzma.h>
#include <zstd.h>
#include <zstd_errors.h>

struct zstd {
    ZSTD_DCtx *context;
};

// The library's own limit for a window is MAX_DICTIONARY_SIZE.
static bool begin_zstd(void *state)
{
    struct zstd *zstd = state;
    zstd->context = zstd->context ? zstd->context : ZSTD_createDCtx();
    return zstd->context && !ZSTD_isError(ZSTD_DCtx_reset(zstd->context, ZSTD_reset_session_only));
}

static enum step step_zstd(void *state, struct flow *flow)
{
    ZSTD_inBuffer in = {flow->packed.data, flow->packed.size, 0};
    ZSTD_outBuffer out = {flow->into, flow->room, 0};
    const size_t result = ZSTD_decompressStream(((struct zstd *)state)->context, &out, &in);
    move_on(flow, in.size - in.pos, out.size - out.pos);
    switch (ZSTD_getErrorCode(result)) {
    case ZSTD_error_no_error:
        return result == 0 ? STEP_ENDED : STEP_GOES_ON;
    case ZSTD_error_checksum_wrong:
        return STEP_WRONG_CHECKSUM;
    case ZSTD_error_frameParameter_windowTooLarge:
        return STEP_PAST_LIMIT;
    case ZSTD_error_memory_allocation:
        return STEP_NO_MEMORY;
    default:
        return STEP_CORRUPT;
    }
}

static void end_zstd(void *state)
{
    ZSTD_freeDCtx(((struct zstd *)state)->context);
}

static void end_bzip2(void *state)
{
    BZ2_bzDecompressEnd(state);
}

static bool begin_bzip2(void *state)
{
    end_bzip2(state);
    return BZ2_bzDecompressInit(state, 0, 0) == BZ_OK;
}

static enum step step_bzip2(void *state, struct flow *flow)
{
    bz_stream *bzip2 = state;
    bzip2->next_in = (char *)flow->packed.data;
    bzip2->avail_in = (unsigned)flow->packed.size;
    bzip2->next_out = (char *)flow->into;
    bzip2->avail_out = (unsigned)flow->room;
    const int result = BZ2_bzDecompress(bzip2);
    move_on(flow, bzip2->avail_in, bzip2->avail_out);
    return result == BZ_OK           ? STEP_GOES_ON
           : result == BZ_STREAM_END ? STEP_ENDED
           : result == BZ_MEM_ERROR  ? STEP_NO_MEMORY
                                     : STEP_CORRUPT;
}

static bool begin_xz(void *state)
{
    enum {
        DECODER_SIZE = 1024 * 1024
    };
    return lzma_stream_decoder(state, MAX_DICTIONARY_SIZE + DECODER_SIZE, 0) == LZMA_OK;
}

static enum step step_xz(void *state, struct flow *flow)
{
    lzma_stream *xz = state;
    xz->next_in = flow->packed.data;
    xz->avail_in = flow->packed.size;
    xz->next_out = flow->into;
    xz->avail_out = flow->room;
    const lzma_ret result = lzma_code(xz, LZMA_RUN);
    move_on(flow, xz->avail_in, xz->avail_out);
    return result == LZMA_OK || result == LZMA_BUF_ERROR ? STEP_GOES_ON
           : result == LZMA_STREAM_END                   ? STEP_ENDED
           : result == LZMA_MEMLIMIT_ERROR               ? STEP_PAST_LIMIT
           : result == LZMA_MEM_ERROR                    ? STEP_NO_MEMORY
                                                         : STEP_CORRUPT;
}

static void end_xz(void *state)
{
    lzma_end(state);
}

#else

#undef DECOMPRESSOR
#define DECOMPRESSOR(format, state) .step = NULL

#endif

const struct codec zstd_codec = {.name = "zstd",
                                 .starts = is_zstd,
                                 .surely_starts = is_surely_zstd,
                                 .first_byte = 0x28,
                                 DECOMPRESSOR(zstd, struct zstd)};
const struct codec bzip2_codec = {.name = "bzip2",
                                  .starts = is_bzip2,
                                  .surely_starts = is_bzip2,
                                  .first_byte = 'B',
                                  DECOMPRESSOR(bzip2, bz_stream)};
const struct codec xz_codec = {.name = "xz",
                               .starts = is_xz,
                               .surely_starts = is_xz,
                               .first_byte = 0xfd,
                               DECOMPRESSOR(xz, lzma_stream)};
