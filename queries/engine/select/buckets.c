#include "queries/engine/select/buckets.h"

#include "queries/engine/select/reading.h"

#include <stdio.h>

static int64_t piece_length(const struct selection *selection)
{
    return selection->by.grain == GRAIN_INTERVAL ? MINUTE_US : bucket_length(selection->by);
}

bool cuts_quarter_hours(const struct selection *selection)
{
    return piece_length(selection) % (TOTALS_MINUTES * MINUTE_US) != 0;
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

void append_interval_columns(struct scan *scan, bool shares_out)
{
    const bool is_fine =
        scan->is_for_covered_time && !selection_is_aligned(scan->selection, TOTALS_MINUTES);
    const char *alias = placement_alias(scan);
    append_position(scan);
    APPEND(scan, " AS _at");
    append_edge_column(scan, is_fine, false);
    append_edge_column(scan, is_fine, true);
    APPEND(scan, ", %s.SPAN_US AS _span, (%s", alias, is_fine ? "t.SPAN_US = 0" : "0");
    if (shares_out)
        APPEND(scan, " OR %s.SPAN_US > %lld", alias,
               (long long)(piece_length(scan->selection) + JITTER_US));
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

// An edge within a second of a minute is taken to be on it, so that equal buckets get equal shares.
#define ON_THE_MINUTE(edge)                                           \
    "iif(_span AND (" edge " + 1000000) % 60000000 < 2000000, (" edge \
    " + 1000000) / 60000000 * 60000000, " edge ")"

static struct window window_of_pieces(const struct selection *selection)
{
    return selection->has_at ? ALL_TIME : window_of(selection);
}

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
        sqlite3_str_appendall(sql, "(SELECT whole.*, piece.column1 AS _in,"
                                   " piece.column2 AS _first_part, piece.column3 AS _last_part"
                                   " FROM (\n  ");
        return;
    }
    const long long length = piece_length(selection);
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
    // One more subquery here would overflow SQLite's parser in the deepest views.
    sqlite3_str_appendf(
        sql,
        "(SELECT whole.*, iif(_is_cut, (_first + piece.key) * %lld, _at) AS _in,\n"
        "    iif(_is_cut, 1.0 * (iif(piece.key = 0, %s, (_first + piece.key) * %lld) - _start)"
        " / (_end - _start), 0) AS _first_part,\n"
        "    iif(_is_cut, 1.0 * (iif(piece.key = _more, %s, (_first + piece.key + 1) * %lld)"
        " - _start) / (_end - _start), 1) AS _last_part\n"
        "  FROM (SELECT *, iif(_is_cut, max(0, (%s - %lld) / %lld - _first), 0) AS _more\n"
        "  FROM (SELECT *, min(%s + %lld, (%s + %s) / 2) / %lld AS _first\n"
        "  FROM (SELECT *, %s AS _start,\n    %s AS _end FROM (\n  ",
        length, low, length, high, length, high, jitter, length, low, jitter, low, high, length,
        ON_THE_MINUTE("_began"), ON_THE_MINUTE("_ended"));
}

void append_pieces_end(sqlite3_str *sql, const struct selection *selection, bool cuts)
{
    const struct window window = window_of_pieces(selection);
    if (!cuts)
        sqlite3_str_appendall(sql, ")");
    else if (selection->is_portable) // json_each() is how every SQLite can count from 0.
        sqlite3_str_appendall(sql, ")))) AS whole\n  CROSS JOIN json_each('[' || "
                                   "replace(hex(zeroblob(_more)), '00', '0,') || '0]') AS piece");
    else
        sqlite3_str_appendf(sql,
                            ") AS whole\n  CROSS JOIN smfq_pieces(_is_cut, _span, _began, _ended,"
                            " _at, %lld, %lld, %lld) AS piece",
                            (long long)piece_length(selection), (long long)window.from,
                            (long long)window.to);
    if (cuts && selection->shares_beyond && selection_has_shift(selection)) {
        sqlite3_str_appendf(sql, "\n  WHERE _span <= %lld OR ",
                            (long long)selection->shares_beyond);
        append_shift(sql, selection->shift,
                     "CAST(_began + (_ended - _began) * (_first_part + _last_part) / 2 AS INTEGER)",
                     "_qmgr");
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
