#include "queries/engine/select/buckets.h"

#include "queries/engine/select/reading.h"

#include <stdio.h>

#define NO_EDGES (INT64_C(1) << 59)

static int64_t common_divisor(int64_t one, int64_t other)
{
    while (other) {
        const int64_t rest = one % other;
        one = other;
        other = rest;
    }
    return one;
}

static int64_t within_shift(const struct selection *selection, int64_t length)
{
    const struct shift shift = selection->shift;
    if (selection_has_shift(selection))
        length = common_divisor(common_divisor(length, DAY_US),
                                common_divisor(shift.start, shift.minutes) * MINUTE_US);
    return length ? length : NO_EDGES;
}

// A brief task's quarter hour has no span. By interval, it goes by the minute.
struct piece_length piece_length(const struct selection *selection, const char *span)
{
    const struct bucket by = selection->by;
    const int64_t day = by.grain == GRAIN_INTERVAL || by.grain <= GRAIN_TOTAL ? 0 : DAY_US;
    const int64_t bucket = by.minutes ? bucket_length(by) : day;
    const long long fine = within_shift(selection, bucket);
    const long long coarse = selection->cuts_every_edge ? fine : within_shift(selection, day);
    struct piece_length length;
    if (by.grain == GRAIN_INTERVAL)
        snprintf(length.text, sizeof length.text, "iif(%s, %lld, 60000000)", span, fine);
    else if (fine == coarse)
        snprintf(length.text, sizeof length.text, "%lld", fine);
    else
        snprintf(length.text, sizeof length.text, "iif(%s BETWEEN 1 AND %lld, %lld, %lld)", span,
                 (long long)(bucket < HOUR_US ? bucket : HOUR_US) + JITTER_US, coarse, fine);
    return length;
}

bool cuts_quarter_hours(const struct selection *selection)
{
    return !selection_is_aligned(&(struct selection){.by = selection->by}, TOTALS_MINUTES);
}

// With a moment to cover, that second is the window.
static struct window window_of(const struct selection *selection)
{
    if (selection->has_at)
        return (struct window){selection->at, selection->at + SECOND_US};
    return selection_window(selection);
}

// A quarter hour of brief tasks covers only as much as is selected of it.
static void append_quarter_edge(struct scan *scan, bool is_end)
{
    const struct window window = window_of(scan->selection);
    APPEND(scan, is_end ? "min(t.ON_TO_US" : "max(t.ON_FROM_US");
    append_zone_change(scan);
    APPEND(scan, ", %lld)", (long long)(is_end ? window.to : window.from));
}

static void append_edge_column(struct scan *scan, bool is_fine, bool is_end)
{
    APPEND(scan, is_fine ? ",\n    iif(t.SPAN_US = 0, " : ",\n    (");
    if (is_fine)
        append_quarter_edge(scan, is_end);
    APPEND(scan, "%s%s.%s_US", is_fine ? ", " : "", placement_alias(scan),
           is_end ? "ENDED" : "BEGAN");
    append_zone_change(scan);
    APPEND(scan, ") AS %s", is_end ? "_ended" : "_began");
}

static void append_on_edge(struct scan *scan, bool is_fine, bool is_end)
{
    APPEND(scan, is_fine ? "iif(t.SPAN_US = 0, " : "(");
    if (is_fine) {
        append_quarter_edge(scan, is_end);
        APPEND(scan, scan->selection->utc ? ", " : " - 60000000 * coalesce(t.ZONE_MINUTES, 0), ");
    }
    APPEND(scan, "t.ON_%s_US - 60000000 * coalesce(t.ZONE_MINUTES, 0))", is_end ? "TO" : "FROM");
}

void append_interval_columns(struct scan *scan)
{
    const bool is_fine =
        scan->is_for_covered_time && !selection_is_aligned(scan->selection, TOTALS_MINUTES);
    const char *alias = placement_alias(scan);
    append_position(scan);
    APPEND(scan, "%s AS _at", scan->is_for_whole_days ? " / 86400000000 * 86400000000" : "");
    append_edge_column(scan, is_fine, false);
    append_edge_column(scan, is_fine, true);
    APPEND(scan, ", %s.SPAN_US AS _span, (%s", alias, is_fine ? "t.SPAN_US = 0" : "0");
    if (scan->selection->shares_out && !scan->is_for_whole_days)
        APPEND(scan, " OR %s.SPAN_US > %lld", alias, (long long)LEAST_SHARED_US);
    APPEND(scan, ") AS _is_cut");
    if (scan->selection->shift.skips_holidays)
        APPEND(scan, ", %s AS _qmgr", qmgr_column(scan));
    if (scan->source->table != &coverage_table)
        return;
    APPEND(scan, ",\n    ");
    append_on_edge(scan, is_fine, false);
    APPEND(scan, " AS _on_from,\n    ");
    append_on_edge(scan, is_fine, true);
    APPEND(scan, " AS _on_to,\n    ");
    if (store_is_summary(scan->store)) {
        APPEND(scan, "t.ON_US");
    } else {
        append_on_edge(scan, is_fine, true);
        APPEND(scan, " - ");
        append_on_edge(scan, is_fine, false);
    }
    APPEND(scan, " AS _on_us, %s AS _is_brief",
           store_is_summary(scan->store) ? "t.IS_BRIEF" : "t.SPAN_US = 0");
}

static struct window window_of_pieces(const struct selection *selection)
{
    return selection->has_at ? ALL_TIME : window_of(selection);
}

// The middle of a piece, or of the row if that is left whole.
#define PIECE_MIDDLE                         \
    "iif(_last_part - _first_part = 1, _at," \
    " CAST(_start + (_end - _start) * (_first_part + _last_part) / 2 AS INTEGER))"

// A row is spread over its time, and keeps the pieces that are selected. It gets no piece in a
// bucket that it reaches only by the clock's jitter, and such a reach is not cut off either.
void append_pieces_start(sqlite3_str *sql, const struct selection *selection, bool cuts)
{
    if (!cuts) {
        sqlite3_str_appendall(
            sql, "(SELECT *, _at AS _in, 0 AS _first_part, 1 AS _last_part FROM (\n  ");
        return;
    }
    if (!selection->is_portable) {
        sqlite3_str_appendall(
            sql,
            "(SELECT whole.*, piece.column1 AS _in,"
            " piece.column2 AS _first_part, piece.column3 AS _last_part, piece.column4 AS _part"
            " FROM (\n  ");
        return;
    }
    const long long jitter = JITTER_US;
    const struct window window = window_of_pieces(selection);
    char low[96] = "_start";
    char high[96] = "_end";
    if (window.from != ALL_TIME.from)
        snprintf(low, sizeof low, "iif(_start < %lld, %lld, _start)", window.from - jitter,
                 (long long)window.from);
    if (window.to != ALL_TIME.to)
        snprintf(high, sizeof high, "iif(_end > %lld, %lld, _end)", window.to + jitter,
                 (long long)window.to);
    sqlite3_str_appendf(
        sql,
        "(SELECT *, " PIECE_MIDDLE " AS _in FROM (SELECT whole.*,\n"
        "    iif(_is_cut, 1.0 * (iif(piece.key = 0, %s, (_first + piece.key) * _length) - _start)"
        " / (_end - _start), 0) AS _first_part,\n"
        "    iif(_is_cut, 1.0 * (iif(piece.key = _more, %s, (_first + piece.key + 1) * _length)"
        " - _start) / (_end - _start), 1) AS _last_part\n"
        "  FROM (SELECT *, iif(_is_cut, max(0, (%s - %lld) / _length - _first), 0) AS _more\n"
        "  FROM (SELECT *, min(%s + %lld, (%s + %s) / 2) / _length AS _first\n"
        "  FROM (SELECT *, %s AS _length,\n    " COUNTED_EDGE_SQL(
            "_began", "_span") " AS _start,\n"
                               "    " COUNTED_EDGE_SQL("_ended", "_span") " AS _end FROM (\n  ",
        low, high, high, jitter, low, jitter, low, high, piece_length(selection, "_span").text);
}

void append_pieces_end(sqlite3_str *sql, const struct selection *selection, bool cuts)
{
    const struct window window = window_of_pieces(selection);
    if (!cuts)
        sqlite3_str_appendall(sql, ")");
    else if (selection->is_portable) // json_each() is how every SQLite can count from 0.
        sqlite3_str_appendall(sql, ")))) AS whole\n  CROSS JOIN json_each('[' || "
                                   "replace(hex(zeroblob(_more)), '00', '0,') || '0]') AS piece)");
    else
        sqlite3_str_appendf(sql,
                            ") AS whole\n  CROSS JOIN smfq_pieces(_is_cut, _span, _began, _ended,"
                            " _at, %s, %lld, %lld) AS piece",
                            piece_length(selection, "_span").text, (long long)window.from,
                            (long long)window.to);
    if (cuts && selection->shares_out && selection_has_shift(selection)) {
        sqlite3_str_appendf(sql, "\n  WHERE _span <= %lld OR ", (long long)LEAST_SHARED_US);
        append_shift(sql, selection->shift, "_in", "_qmgr");
    }
    sqlite3_str_appendall(sql, ")");
}

void append_datetime(sqlite3_str *sql, const struct selection *selection, const char *second)
{
    sqlite3_str_appendf(
        sql, selection->is_portable ? "datetime(%s, 'unixepoch')" : "smfq_datetime(%s)", second);
}

void append_bucket_key(sqlite3_str *sql, const struct selection *selection, struct bucket by,
                       const struct table *table)
{
    const char *minute = "_in / 60000000 * 60";
    const bool has_intervals = table_has_column(table, HEADER_INTERVAL_US);
    const long long seconds = bucket_length(by) / SECOND_US;
    if (by.grain <= GRAIN_TOTAL)
        sqlite3_str_appendall(sql, "0");
    else if (by.grain == GRAIN_MONTH)
        sqlite3_str_appendall(sql, "date(_in / 1000000, 'unixepoch', 'start of month')");
    else if (by.grain == GRAIN_WEEK) // 1970 began on a Thursday.
        sqlite3_str_appendall(sql, "((_in / 86400000000 + 3) / 7 * 7 - 3) * 86400");
    else if (by.grain != GRAIN_INTERVAL)
        sqlite3_str_appendf(sql, "_in / %lld * %lld", seconds * SECOND_US, seconds);
    else if (selection->written)
        sqlite3_str_appendall(sql, has_intervals ? "_in / 1000000" : minute);
    else
        sqlite3_str_appendf(sql, "iif(%s, " EDGE_SECOND("_began") ", %s)",
                            has_intervals ? "1" : "_span", minute);
}

void append_bucket_start(sqlite3_str *sql, const struct selection *selection, struct bucket by,
                         const struct table *table)
{
    if (by.grain == GRAIN_MONTH) {
        append_bucket_key(sql, selection, by, table);
        return;
    }
    sqlite3_str_appendf(sql, "%s%s(", selection->is_portable ? "" : "smfq_",
                        by.grain == GRAIN_DAY || by.grain == GRAIN_WEEK ? "date" : "datetime");
    append_bucket_key(sql, selection, by, table);
    sqlite3_str_appendall(sql, selection->is_portable ? ", 'unixepoch')" : ")");
}

void append_bucket_step(sqlite3_str *sql, struct bucket by)
{
    static const char *const steps[GRAIN_MONTH + 1] = {
        [GRAIN_DAY] = "1 day", [GRAIN_WEEK] = "7 days", [GRAIN_MONTH] = "1 month"};
    if (by.grain == GRAIN_MINUTES)
        sqlite3_str_appendf(sql, "'%d minutes'", by.minutes);
    else
        sqlite3_str_appendf(sql, "%Q", steps[by.grain]);
}
