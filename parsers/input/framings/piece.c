#include "parsers/input/framings/piece.h"

enum {
    WORD_SIZE = 4,
    MAX_PIECE_SIZE = 65536,
    SEGMENT_MORE_FOLLOWS = 1,
    SEGMENT_CONTINUES = 2,
    FTP_PREFIX_SIZE = 3,
    FTP_BLOCK_ENDS_RECORD = 0x80,
    FTP_BLOCK_ENDS_FILE = 0x40,
    FTP_RESTART_MARKER = 0x10,
    FTP_MAX_MARKER_SIZE = 255,
    FTP_ENDS_RECORD = 1,
    FTP_ENDS_FILE = 2,
    FTP_MAX_RUN = 1024, // So that reading a piece takes constant time.
    DIGIT_COUNT = 5,
    EBCDIC_ZERO = 0xf0,
    TAPE_PREFIX_SIZE = 6,
    TAPE_BLOCK_STARTS = 0x80,
    TAPE_MARK = 0x40,
    TAPE_BLOCK_ENDS = 0x20,
    TAPE_LABEL_SIZE = 80,
};

static struct piece whole(size_t at, size_t size)
{
    return (struct piece){at, size, at + size, .may_start = true, .ends_record = true};
}

// `length` counts the prefix.
static inline bool read_segment(size_t at, size_t length, size_t code, struct piece *piece)
{
    if (length <= WORD_SIZE || code > (SEGMENT_MORE_FOLLOWS | SEGMENT_CONTINUES))
        return false;
    *piece = whole(at + WORD_SIZE, length - WORD_SIZE);
    piece->may_continue = code & SEGMENT_CONTINUES;
    piece->may_start = !piece->may_continue;
    piece->ends_record = !(code & SEGMENT_MORE_FOLLOWS);
    return true;
}

// Some tools swap the bytes of the segment code too.
static bool read_little_endian(struct span window, size_t at, struct piece *piece)
{
    const size_t code =
        span_u8(window, at + 3) ? span_u16(window, at + 2) : span_u8(window, at + 2);
    return read_segment(at, span_little(window, at, 2), code, piece);
}

static bool read_digits(struct span window, size_t at, struct piece *piece)
{
    size_t length = 0;
    for (size_t i = 0; i < DIGIT_COUNT; i++) {
        const uint8_t digit = span_u8(window, at + i) ^ EBCDIC_ZERO;
        if (digit > 9)
            return false;
        length = length * 10 + digit;
    }
    // The number is the RDW's, so it counts four bytes rather than these five.
    *piece = whole(at + DIGIT_COUNT, length - WORD_SIZE);
    return length > WORD_SIZE && length <= MAX_PIECE_SIZE;
}

static bool read_ftp_block(struct span window, size_t at, struct piece *piece)
{
    const uint8_t descriptor = span_u8(window, at);
    *piece = whole(at + FTP_PREFIX_SIZE, span_u16(window, at + 1));
    piece->may_continue = true;
    piece->ends_record = descriptor & (FTP_BLOCK_ENDS_RECORD | FTP_BLOCK_ENDS_FILE);
    piece->ends_file = descriptor & FTP_BLOCK_ENDS_FILE;
    if (descriptor == FTP_RESTART_MARKER && piece->size <= FTP_MAX_MARKER_SIZE) {
        piece->size = 0;
        return piece->end <= window.size;
    }
    return (descriptor & ~(FTP_BLOCK_ENDS_RECORD | FTP_BLOCK_ENDS_FILE)) == 0 &&
           (piece->size > 0 || piece->ends_record);
}

// The bytes up to the next escape, with the first of a doubled escape.
static bool read_ftp_run(struct span window, size_t at, struct piece *piece)
{
    const size_t room = window.size - at < FTP_MAX_RUN ? window.size - at : FTP_MAX_RUN;
    const uint8_t *escape = memchr(window.data + at, FTP_ESCAPE, room);
    *piece = whole(at, escape ? (size_t)(escape - window.data) - at : room);
    piece->may_continue = true;
    const uint8_t code = escape ? span_u8(window, piece->end + 1) : 0;
    piece->ends_record = code >= FTP_ENDS_RECORD && code <= (FTP_ENDS_RECORD | FTP_ENDS_FILE);
    piece->ends_file = piece->ends_record && (code & FTP_ENDS_FILE);
    piece->size += code == FTP_ESCAPE;
    if (code == FTP_ESCAPE || piece->ends_record)
        piece->end += 2;
    return piece->end > at;
}

static bool is_tape_label(struct span window, const struct piece *block)
{
    // VOL, HDR, EOF, EOV, UHL and UTL.
    static const char *const names[] = {"\xe5\xd6\xd3", "\xc8\xc4\xd9", "\xc5\xd6\xc6",
                                        "\xc5\xd6\xe5", "\xe4\xc8\xd3", "\xe4\xe3\xd3"};
    const uint8_t number = span_u8(window, block->at + 3) ^ EBCDIC_ZERO;
    if (block->size != TAPE_LABEL_SIZE || block->end > window.size || number > 9)
        return false;
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (span_matches(window, block->at, names[i], 3))
            return true;
    return false;
}

// AWS: this block's length and the last one's, both little-endian, and then flags.
static bool read_tape_block(struct span window, size_t at, struct piece *piece)
{
    const size_t flags = span_little(window, at + 4, 2);
    *piece = whole(at + TAPE_PREFIX_SIZE, span_little(window, at, 2));
    if (piece->size == 0)
        return flags == TAPE_MARK;
    if (is_tape_label(window, piece))
        piece->size = 0;
    piece->ends_record = flags & TAPE_BLOCK_ENDS;
    return (flags & ~(size_t)(TAPE_BLOCK_STARTS | TAPE_BLOCK_ENDS)) == 0;
}

static bool read_any(enum framing framing, struct span window, size_t at, struct piece *piece)
{
    switch (framing) {
    case FRAMING_RDW:
    case FRAMING_BDW:
        return read_segment(at, span_u16(window, at), span_little(window, at + 2, 2), piece);
    case FRAMING_DATA_LENGTH:
        return read_segment(at, (size_t)span_u16(window, at) + WORD_SIZE,
                            span_little(window, at + 2, 2), piece);
    case FRAMING_LITTLE_ENDIAN:
        return read_little_endian(window, at, piece);
    case FRAMING_RECORD:
        *piece = whole(at + WORD_SIZE, span_u32(window, at));
        return piece->size > 0 && piece->size <= MAX_PIECE_SIZE;
    case FRAMING_DIGITS:
        return read_digits(window, at, piece);
    case FRAMING_FTP_BLOCK:
        return read_ftp_block(window, at, piece);
    case FRAMING_FTP_RECORD:
        return read_ftp_run(window, at, piece);
    case FRAMING_TAPE:
        return read_tape_block(window, at, piece);
    default:
        return false;
    }
}

bool piece_read(enum framing framing, struct span window, size_t at, struct piece *piece)
{
    return at < window.size && read_any(framing, window, at, piece) && piece->at <= window.size;
}
