#include "parsers/input/framings/frame.h"

#include "parsers/input/framings/piece.h"
#include "parsers/records/parse.h"

enum {
    BDW_SIZE = 4,
    TOP_BIT = 0x80,
    MAX_BLOCK_SIZE = 1024 * 1024, // Tapes take a quarter of this.
    // A chain of segments that is this long proves its block, without being added up.
    ENOUGH_SEGMENTS = 2048,
    ENOUGH_BLOCK = 48 * 1024,
    MAX_MARKERS = 4,
    FLAGS_AT = 4,
    FLAG_SUBTYPE = 0x40,
};

// The bytes from `at` as a record sees them: behind four that stand for its RDW.
static struct span behind_rdw(struct span window, size_t at, size_t limit)
{
    const size_t size = at < window.size ? window.size - at : 0;
    if (size == 0)
        return (struct span){0};
    return (struct span){window.data + at - RDW_SIZE, RDW_SIZE + (size < limit ? size : limit)};
}

static bool is_segment(struct span window, size_t at)
{
    struct piece piece;
    return piece_read(FRAMING_RDW, window, at, &piece) && piece.size <= RECORD_MAX_SIZE - RDW_SIZE;
}

static bool is_plausible_segment(struct span window, size_t at)
{
    return is_segment(window, at) && record_header_is_plausible(span_from(window, at));
}

// 0 if no BDW could be here. An extended BDW has its top bit set and 31 bits of length.
static size_t block_size(struct span window, size_t at)
{
    const uint32_t word = span_u32(window, at);
    const uint32_t size = word >> 31 ? word & INT32_MAX : (word & 0xffff ? 0 : word >> 16);
    return size > BDW_SIZE + RDW_SIZE && size <= MAX_BLOCK_SIZE ? size : 0;
}

static bool segments_fill_block(struct span window, size_t start)
{
    const size_t end = start + block_size(window, start);
    size_t at = start + BDW_SIZE;
    for (int count = 0; at < end; count++, at += span_u16(window, at)) {
        if (count == ENOUGH_SEGMENTS || at - start > ENOUGH_BLOCK)
            return true;
        if (span_u8(window, at) & TOP_BIT)
            return span_u16(window, at + 2) == 0; // A null segment.
        if (!is_segment(window, at))
            return false;
    }
    return at == end;
}

static bool bdw_is_due(const struct frame_cursor *cursor)
{
    return cursor->knows_block && cursor->at == cursor->block_end;
}

// A BDW looks like an RDW, and like much data. Where none is due, its block has to prove it.
static bool is_at_bdw(const struct frame_cursor *cursor)
{
    return block_size(cursor->window, cursor->at) > 0 &&
           !is_plausible_segment(cursor->window, cursor->at) &&
           (bdw_is_due(cursor) || segments_fill_block(cursor->window, cursor->at));
}

bool frame_block_is_unfilled(const struct frame_cursor *cursor)
{
    return cursor->framing == FRAMING_BDW && bdw_is_due(cursor) && is_at_bdw(cursor) &&
           !segments_fill_block(cursor->window, cursor->at);
}

// Damage can set the top bit too, but it leaves records in the rest of the block.
static void skip_null_segment(struct frame_cursor *cursor)
{
    if (cursor->at >= cursor->block_end || !(span_u8(cursor->window, cursor->at) & TOP_BIT))
        return;
    const struct span rest = span_sub(cursor->window, cursor->at, cursor->block_end - cursor->at);
    if (rest.data && record_find_header(rest, 0) == rest.size)
        cursor->at = cursor->block_end;
}

static void skip_bdw(struct frame_cursor *cursor)
{
    if (cursor->framing != FRAMING_BDW || !is_at_bdw(cursor))
        return;
    cursor->knows_block = true;
    cursor->block_end = cursor->at + block_size(cursor->window, cursor->at);
    cursor->at += BDW_SIZE;
}

static void skip_markers(struct frame_cursor *cursor)
{
    struct piece piece;
    if (cursor->framing == FRAMING_BDW)
        skip_null_segment(cursor);
    if (cursor->framing != FRAMING_FTP_BLOCK && cursor->framing != FRAMING_FTP_RECORD)
        return;
    for (int count = 0; count < MAX_MARKERS; count++) {
        if (!piece_read(cursor->framing, cursor->window, cursor->at, &piece) || piece.size > 0)
            return;
        cursor->at = piece.end;
        cursor->met_end_mark = piece.ends_file;
        if (piece.ends_file)
            return;
    }
}

void frame_skip_filler(struct frame_cursor *cursor)
{
    skip_markers(cursor);
    skip_bdw(cursor);
}

static bool read_piece(struct frame_cursor *cursor, bool is_first, struct piece *piece)
{
    if (!is_first && cursor->framing == FRAMING_BDW)
        frame_skip_filler(cursor);
    if (!piece_read(cursor->framing, cursor->window, cursor->at, piece) ||
        piece->size > RECORD_MAX_SIZE - RDW_SIZE)
        return false;
    cursor->at = piece->end;
    return is_first ? piece->may_start && piece->size > 0 : piece->may_continue;
}

static enum frame_start start_of(struct span header)
{
    if (!header.data || !record_header_is_plausible(header))
        return FRAME_NOTHING;
    return span_u8(header, FLAGS_AT + 1) == DUMP_HEADER_TYPE &&
                   !(span_u8(header, FLAGS_AT) & FLAG_SUBTYPE)
               ? FRAME_DUMP_HEADER
               : FRAME_RECORD;
}

static enum frame_start probe_pieces(struct frame_cursor cursor)
{
    uint8_t header[HEADER_PROBE_SIZE];
    size_t size = RDW_SIZE;
    struct piece piece = {0};
    for (int count = 0; size < sizeof header && count < 2 * HEADER_PROBE_SIZE &&
                        !piece.ends_record && read_piece(&cursor, count == 0, &piece);
         count++) {
        const size_t wanted = piece.size < sizeof header - size ? piece.size : sizeof header - size;
        const struct span bytes = behind_rdw(cursor.window, piece.at, wanted);
        if (bytes.size == 0)
            break;
        if (bytes.size == sizeof header)
            return start_of(bytes);
        memcpy(header + size, bytes.data + RDW_SIZE, bytes.size - RDW_SIZE);
        size += bytes.size - RDW_SIZE;
    }
    return size > RDW_SIZE ? start_of((struct span){header, size}) : FRAME_NOTHING;
}

enum frame_start frame_probe(const struct frame_cursor *cursor)
{
    if (cursor->framing == FRAMING_NONE)
        return start_of(behind_rdw(cursor->window, cursor->at, HEADER_PROBE_SIZE));
    struct frame_cursor ahead = *cursor;
    frame_skip_filler(&ahead);
    return probe_pieces(ahead);
}

// Markers are not looked for, as any bytes could pass for one.
static bool is_found_at(const struct frame_cursor *cursor)
{
    if (cursor->framing == FRAMING_NONE)
        return span_u8(cursor->window, cursor->at + CENTURY_AT - RDW_SIZE) == THIS_CENTURY &&
               frame_probe(cursor);
    struct frame_cursor ahead = *cursor;
    if (cursor->framing == FRAMING_BDW && is_plausible_segment(ahead.window, ahead.at + BDW_SIZE))
        skip_bdw(&ahead);
    return probe_pieces(ahead);
}

// However a header is split, its century comes soon after its start. Zeros and text hold none.
struct frame_cursor frame_find(struct frame_cursor cursor, size_t from, size_t to)
{
    const struct span window = cursor.window;
    cursor.knows_block = false;
    cursor.block_end = 0;
    for (cursor.at = from; cursor.at < to && cursor.at < window.size;) {
        const size_t end = to + MAX_CENTURY_AT < window.size ? to + MAX_CENTURY_AT : window.size;
        const uint8_t *found = memchr(window.data + cursor.at, THIS_CENTURY, end - cursor.at);
        if (!found)
            break;
        const size_t century = (size_t)(found - window.data);
        if (century > cursor.at + MAX_CENTURY_AT)
            cursor.at = century - MAX_CENTURY_AT;
        for (; cursor.at <= century && cursor.at < to; cursor.at++)
            if (span_u32(window, cursor.at) != 0 && is_found_at(&cursor))
                return cursor;
    }
    cursor.at = to;
    return cursor;
}

static bool fail_cut(const struct frame_cursor *cursor, size_t start, struct error *error)
{
    if (cursor->at - start > MAX_FRAME_SIZE)
        return fail(error, "a record is spread over more than %d bytes", MAX_FRAME_SIZE);
    return fail(error, "cut short: a record needs %zu bytes, but only %zu remain",
                cursor->at - start, cursor->window.size - start);
}

static bool fail_piece(const struct frame_cursor *cursor, bool is_first, struct error *error)
{
    if (is_first)
        return fail(error, "no record starts here");
    return fail(error, cursor->framing == FRAMING_FTP_RECORD ? "a record has no end mark"
                                                             : "a spanned record is unfinished");
}

static bool take_unframed(struct frame_cursor *cursor, struct span *bytes, struct error *error)
{
    const size_t start = cursor->at;
    const struct span rest = behind_rdw(cursor->window, start, RECORD_MAX_SIZE + HEADER_PROBE_SIZE);
    if (!record_header_is_plausible(rest))
        return fail(error, "no record starts here");
    const size_t size = record_measure(rest, cursor->ams_type);
    if (size > RECORD_MAX_SIZE)
        return fail(error, "a record has no end within %d bytes", RECORD_MAX_SIZE);
    cursor->at += size - RDW_SIZE;
    *bytes = span_sub(rest, 0, size);
    return bytes->data || fail_cut(cursor, start, error);
}

static bool take_pieces(struct frame_cursor *cursor, uint8_t joined[RECORD_MAX_SIZE],
                        struct span *bytes, struct error *error)
{
    const size_t start = cursor->at;
    size_t size = RDW_SIZE;
    // In FTP's record structure, every byte of a record may end a piece.
    for (int count = 0; count < MAX_PIECES || cursor->framing == FRAMING_FTP_RECORD; count++) {
        struct piece piece;
        if (!read_piece(cursor, count == 0, &piece))
            return fail_piece(cursor, count == 0, error);
        if (piece.size > RECORD_MAX_SIZE - size)
            return fail(error, "a record is longer than %d bytes", RECORD_MAX_SIZE);
        if (cursor->at > cursor->window.size || cursor->at - start > MAX_FRAME_SIZE)
            return fail_cut(cursor, start, error);
        cursor->ends_the_file = piece.ends_file;
        if (count == 0 && piece.ends_record) {
            *bytes = behind_rdw(cursor->window, piece.at, piece.size);
            return true;
        }
        memcpy(joined + size, cursor->window.data + piece.at, piece.size);
        size += piece.size;
        if (piece.ends_record) {
            *bytes = (struct span){joined, size};
            return true;
        }
    }
    return fail(error, "a record is in more than %d pieces", MAX_PIECES);
}

bool frame_take(struct frame_cursor *cursor, uint8_t joined[RECORD_MAX_SIZE], struct record *record,
                struct error *error)
{
    struct span bytes;
    if (cursor->framing == FRAMING_NONE ? !take_unframed(cursor, &bytes, error)
                                        : !take_pieces(cursor, joined, &bytes, error))
        return false;
    cursor->met_end_mark = false;
    skip_markers(cursor);
    if (record_parse(bytes, cursor->ams_type, record, error))
        return true;
    error_prefix(error, "a record is not sound");
    return false;
}
