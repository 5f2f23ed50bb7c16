// smfq_pieces(): a row for each bucket that a record is spread over. The columns are a moment in
// the bucket, how far through the record the piece starts and ends, and how much of it that is.
#include "queries/engine/select/shortcuts/functions.h"

#include "parsers/base/clock.h"
#include "schema/placement.h"

enum {
    IS_CUT,
    SPAN,
    BEGAN,
    ENDED,
    AT,
    LENGTH,
    FROM,
    TO,
    ARGUMENT_COUNT,
};

struct pieces {
    bool is_cut;
    struct value at;
    int64_t start, end, length;
    int64_t low, high;         // The part of it that is selected.
    int64_t first, last, next; // Buckets, by number.
};

static int64_t least(int64_t one, int64_t other)
{
    return one < other ? one : other;
}

static int64_t most(int64_t one, int64_t other)
{
    return one > other ? one : other;
}

// Anyone's SQL can call this, so no argument may be large enough for a sum to overflow.
static int64_t argument(sqlite3_value **arguments, int which)
{
    return most(-INT64_MAX / 8, least(sqlite3_value_int64(arguments[which]), INT64_MAX / 8));
}

static bool start(void *state, sqlite3_value **arguments)
{
    struct pieces *pieces = state;
    *pieces = (struct pieces){.is_cut = sqlite3_value_int(arguments[IS_CUT])};
    if (sqlite3_value_type(arguments[AT]) != SQLITE_NULL)
        pieces->at = value_integer(sqlite3_value_int64(arguments[AT]));
    if (!pieces->is_cut)
        return true;
    pieces->length = most(1, argument(arguments, LENGTH));
    pieces->start = counted_edge(argument(arguments, BEGAN), argument(arguments, SPAN));
    pieces->end = counted_edge(argument(arguments, ENDED), argument(arguments, SPAN));
    const int64_t from = argument(arguments, FROM);
    const int64_t to = argument(arguments, TO);
    pieces->low = pieces->start < from - JITTER_US ? from : pieces->start;
    pieces->high = pieces->end > to + JITTER_US ? to : pieces->end;
    pieces->is_cut = pieces->start < pieces->end && pieces->low <= pieces->high;
    if (!pieces->is_cut)
        return true;
    pieces->first = pieces->next =
        least(pieces->low + JITTER_US, (pieces->low + pieces->high) / 2) / pieces->length;
    pieces->last = most(pieces->first, (pieces->high - JITTER_US) / pieces->length);
    return true;
}

static struct value part_before(const struct pieces *pieces, int64_t bucket)
{
    if (!pieces->is_cut)
        return value_integer(bucket > pieces->last);
    const int64_t edge = bucket == pieces->first ? pieces->low
                         : bucket > pieces->last ? pieces->high
                                                 : bucket * pieces->length;
    return value_real((double)(edge - pieces->start) / (double)(pieces->end - pieces->start));
}

static bool next(void *state, struct value row[MAX_RESULTS])
{
    struct pieces *pieces = state;
    const int64_t bucket = pieces->next++;
    if (bucket > pieces->last)
        return false;
    row[1] = part_before(pieces, bucket);
    row[2] = part_before(pieces, bucket + 1);
    row[3] = pieces->is_cut ? value_real(row[2].real - row[1].real) : value_integer(1);
    row[0] = pieces->at;
    if (pieces->is_cut && row[2].real - row[1].real < 1)
        row[0] = value_integer(pieces->start + (int64_t)((double)(pieces->end - pieces->start) *
                                                         (row[1].real + row[2].real) / 2));
    return true;
}

const struct table_function pieces_function = {
    "smfq_pieces", ARGUMENT_COUNT, 4, sizeof(struct pieces), start, next, NULL, NULL,
};
