// Finds and takes single records in a known framing. Nothing here reads a stream.
#pragma once

#include "parsers/input/framings/framing.h"
#include "parsers/records/record.h"

enum {
    MAX_PIECES = 4096,
    // A record has to lie within this many bytes, with all its prefixes.
    MAX_FRAME_SIZE = 80 * 1024,
    MAX_CENTURY_AT = 63, // From a record's start, even with a BDW and an RDW before each byte.
};

// A place in a window of a dump. The window has STREAM_HEADROOM before it.
struct frame_cursor {
    enum framing framing;
    int ams_type;
    struct span window;
    size_t at;
    bool knows_block; // A BDW is due at `block_end`.
    size_t block_end;
    bool met_end_mark;  // After the record that was taken last.
    bool ends_the_file; // By a flag on that record's last piece.
};

enum frame_start {
    FRAME_NOTHING,
    FRAME_RECORD,
    FRAME_DUMP_HEADER,
};

// Moves past what belongs to no record: a null segment, an FTP marker or a BDW.
void frame_skip_filler(struct frame_cursor *cursor);

// Whether a BDW is due here, and starts a block that its segments do not fill.
bool frame_block_is_unfilled(const struct frame_cursor *cursor);

// What plausibly starts here, after any filler. It takes constant time.
enum frame_start frame_probe(const struct frame_cursor *cursor);

// A guess: the first place in [from, to) where a plausible record starts, or else `to`.
struct frame_cursor frame_find(struct frame_cursor cursor, size_t from, size_t to);

// Takes and checks one record, and moves past it and any markers that end it. Its bytes are in the
// window, or in `joined` if it came in pieces.
bool frame_take(struct frame_cursor *cursor, uint8_t joined[RECORD_MAX_SIZE], struct record *record,
                struct error *error);
