// The SQL that puts rows in buckets. A row is cut at midnight and at the edges of the selected
// time, so that buckets add up to their window. Within a day it is cut only if it is longer than a
// bucket or than an hour; otherwise it counts where its middle is.
#pragma once

#include "queries/engine/select/scan.h"

// Added to shared-out counts before rounding, so that errors of arithmetic never decide a tie.
#define ROUNDING_NUDGE 1e-5

// The second of an interval's edge, which may fall a little short of it.
#define EDGE_SECOND(moment) "((" moment " + 100000) / 1000000)"

// Of coverage: the part of the time that the trace was on, in UTC, that belongs to a piece.
#define PIECE_ON_FROM "(_on_from + (_on_to - _on_from) * _first_part)"
#define PIECE_ON_TO "(_on_from + (_on_to - _on_from) * _last_part)"

// A scan's first columns: _at, _began, _ended, _span and _is_cut. Coverage also has _on_from,
// _on_to, _on_us and _is_brief.
void append_interval_columns(struct scan *scan);

// These go around scans. They add _in, which is a moment in the piece's bucket, and the fractions
// of the row at which the piece starts and ends, _first_part and _last_part.
void append_pieces_start(sqlite3_str *sql, const struct selection *selection, bool cuts);
void append_pieces_end(sqlite3_str *sql, const struct selection *selection, bool cuts);

// The time as text, from SQL for a whole number of seconds.
void append_datetime(sqlite3_str *sql, const struct selection *selection, const char *second);

// SQL for the length, in microseconds, at each multiple of which a row of that span is cut.
struct piece_length {
    char text[112];
};
struct piece_length piece_length(const struct selection *selection, const char *span);

// Whether the quarter hour that a brief task stands for may lie in several buckets.
bool cuts_quarter_hours(const struct selection *selection);

// A piece's bucket, as a value to join on and as the text of its start.
void append_bucket_key(sqlite3_str *sql, const struct selection *selection, struct bucket by,
                       const struct table *table);
void append_bucket_start(sqlite3_str *sql, const struct selection *selection, struct bucket by,
                         const struct table *table);

// Its length as a modifier of SQLite's date functions, or NULL.
void append_bucket_step(sqlite3_str *sql, struct bucket by);
