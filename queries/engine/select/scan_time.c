#include "queries/engine/select/scan.h"

const char *placement_alias(struct scan *scan)
{
    scan->joins_record |= scan->store == STORE_ROWS;
    return scan->store == STORE_ROWS ? "r" : "t";
}

void append_zone(struct scan *scan)
{
    const struct table *table = scan->source->table;
    if (!store_is_summary(scan->store) &&
        (table == &coverage_table || table_kind(table)->has_no_clock))
        APPEND(scan, "coalesce(%s.ZONE_MINUTES, " NEAREST_OFFSET_SQL ")", placement_alias(scan));
    else
        APPEND(scan, "coalesce(%s.ZONE_MINUTES, 0)", placement_alias(scan));
}

void append_zone_change(struct scan *scan)
{
    if (!scan->selection->utc)
        return;
    APPEND(scan, " - %lld * ", (long long)MINUTE_US);
    append_zone(scan);
}

void append_stamp(struct scan *scan, bool is_last)
{
    const bool is_summary = store_is_summary(scan->store);
    APPEND(scan, "%s(t.%s || ' ' || substr(t.%s, 1, 8)", scan->selection->utc ? "datetime" : "",
           is_last && is_summary ? "LAST_DATE" : "DATE",
           is_last && scan->store != STORE_ROWS ? "LAST_TIME" : "TIME");
    if (scan->selection->utc)
        APPEND(scan, ", -coalesce(t.UTC_OFFSET_MINUTES, %s) || ' minutes'",
               is_summary ? "t.ZONE_MINUTES" : NEAREST_OFFSET_SQL);
    APPEND(scan, ")");
}

// Tables under their own names show the header's time, so they are selected by it.
static bool goes_by_header(const struct scan *scan)
{
    return scan->selection->written || source_is_plain(scan->source) ||
           scan->source->is_of_suspects;
}

static void append_written(struct scan *scan, bool is_last)
{
    APPEND(scan, "%lld * strftime('%%s', ", (long long)SECOND_US);
    append_stamp(scan, is_last);
    APPEND(scan, ")");
}

void append_position(struct scan *scan)
{
    if (goes_by_header(scan)) {
        append_written(scan, false);
        return;
    }
    const char *alias = placement_alias(scan);
    APPEND(scan, "((%s.BEGAN_US + %s.ENDED_US) / 2", alias, alias);
    append_zone_change(scan);
    APPEND(scan, ")");
}

// Coverage has no single rows to fall back on. Where a limit cuts a quarter hour, the brief records
// of that quarter are selected together if any part of their time is.
static void append_edge(struct scan *scan, bool is_last)
{
    if (scan->source->table != &coverage_table ||
        selection_is_aligned(scan->selection, TOTALS_MINUTES)) {
        append_position(scan);
    } else if (goes_by_header(scan) && !scan->is_for_covered_time) {
        append_written(scan, is_last);
    } else {
        static const char *const edges[2][2] = {{"t.BEGAN_US", "t.ENDED_US"},
                                                {"t.ON_FROM_US", "t.ON_TO_US - 1"}};
        APPEND(scan, "iif(t.SPAN_US = 0, %s", edges[scan->is_for_covered_time][is_last]);
        append_zone_change(scan);
        APPEND(scan, ", ");
        append_position(scan);
        APPEND(scan, ")");
    }
}

// " AND ..." on the index of coverage or of a summary, with room for the zones and for totals.
static void append_middle_range(sqlite3_str *sql, const struct selection *selection,
                                const char *alias)
{
    const int64_t margin = (TOTALS_MINUTES + 1) * MINUTE_US + (selection->utc ? DAY_US : 0) +
                           selection->longest_span / 2;
    const long long from =
        selection->has_at ? selection->at - LONGEST_TASK_US / 2 : selection->from;
    const long long to = selection->has_at ? selection->at + LONGEST_TASK_US / 2 : selection->to;
    if (selection->has_from || selection->has_at)
        sqlite3_str_appendf(sql, " AND %sBEGAN_US + %sENDED_US >= %lld", alias, alias,
                            2 * (from - margin));
    if (selection->has_to || selection->has_at)
        sqlite3_str_appendf(sql, " AND %sBEGAN_US + %sENDED_US < %lld", alias, alias,
                            2 * (to + margin));
}

static void append_header_range(sqlite3_str *sql, const struct selection *selection,
                                const char *alias)
{
    const int64_t margin = (TOTALS_MINUTES + 1) * MINUTE_US + (selection->utc ? DAY_US : 0);
    for (int is_end = 0; is_end <= 1; is_end++) {
        char stamp[STAMP_SIZE];
        if (!(is_end ? selection->has_to : selection->has_from))
            continue;
        format_stamp(is_end ? selection->to + margin : selection->from - margin, stamp);
        sqlite3_str_appendf(sql, " AND (%sDATE, %sTIME) %s ('%.10s', '%s')", alias, alias,
                            is_end ? "<" : ">=", stamp, stamp + DATE_LENGTH + 1);
    }
}

// Coverage says which records hold the selected time, and they are a range of the primary key.
void append_record_range(sqlite3_str *sql, const struct selection *selection,
                         const struct table *table, int scale)
{
    for (int is_end = 0; is_end <= 1; is_end++) {
        if (is_end)
            sqlite3_str_appendf(sql, "\n      AND (SELECT (max(LAST_RECORD_ID) + 1) * %d", scale);
        else
            sqlite3_str_appendf(sql, "BETWEEN (SELECT min(+ROW_ID) / %d * %d", ROW_IDS_PER_RECORD,
                                scale);
        if (selection->written) {
            sqlite3_str_appendall(sql, " FROM packed_coverage WHERE 1");
            append_header_range(sql, selection, "");
        } else {
            // An overflow record that has lost its task has a WTID, but is covered only as WQ.
            sqlite3_str_appendf(sql, " FROM coverage WHERE TABLE_NAME IN (%Q%s)", table->name,
                                table == &wtid_table ? ", 'WQ'" : "");
            append_middle_range(sql, selection, "");
        }
        sqlite3_str_appendall(sql, ")");
    }
}

static void append_index_range(struct scan *scan)
{
    const struct table *table = scan->source->table;
    struct selection selection = *scan->selection;
    selection.written = goes_by_header(scan);
    if (table == &coverage_table && selection.written) {
        append_header_range(scan->sql, &selection, "t.");
    } else if (table == &coverage_table || store_is_summary(scan->store)) {
        append_middle_range(scan->sql, &selection, "t.");
    } else {
        const bool by_task =
            scan->store == STORE_ROWS && (table == &wtid_table || table == &wtas_table);
        APPEND(scan, "\n    AND t.%s ", by_task ? "TASK_ID" : "ROW_ID");
        append_record_range(scan->sql, &selection, table, by_task ? 1 : ROW_IDS_PER_RECORD);
    }
}

static void append_covering(struct scan *scan, int64_t second)
{
    const char *alias = placement_alias(scan);
    APPEND(scan, "\n    AND %s.BEGAN_US", alias);
    append_zone_change(scan);
    // An interval that ends a moment after the next has begun does not cover that second too.
    APPEND(scan, " < %lld AND max(%s.ENDED_US - iif(%s.SPAN_US, %lld, 0), %s.BEGAN_US)",
           (long long)(second + SECOND_US), alias, alias, (long long)SECOND_US, alias);
    append_zone_change(scan);
    APPEND(scan, " >= %lld", (long long)second);
}

void append_shift(sqlite3_str *sql, struct shift shift, const char *moment, const char *qmgr)
{
    sqlite3_str_appendall(sql, "1");
    if (shift.minutes)
        sqlite3_str_appendf(sql, "\n    AND (%s / %lld - %d) %% 1440 < %d", moment,
                            (long long)MINUTE_US, shift.start, shift.minutes);
    if (shift.days) // 1970 began on a Thursday.
        sqlite3_str_appendf(sql, "\n    AND (%u >> ((%s / %lld - %d) / 1440 + 3) %% 7) & 1",
                            shift.days, moment, (long long)MINUTE_US, shift.start);
    if (shift.skips_holidays)
        sqlite3_str_appendf(sql,
                            "\n    AND NOT EXISTS (SELECT 1 FROM calendar_days AS h"
                            " WHERE h.KIND = 'holiday' AND %s GLOB h.QMGR"
                            " AND h.DATE = date((%s / %lld - %d) * 60, 'unixepoch'))",
                            qmgr, moment, (long long)MINUTE_US, shift.start);
}

static bool shares_out(const struct scan *scan)
{
    return scan->selection->shares_out && !goes_by_header(scan);
}

// A record that is shared out passes here, and its pieces are tested instead.
static void append_shift_of_rows(struct scan *scan)
{
    sqlite3_str *sql = scan->sql;
    sqlite3_str *position = scan->sql = sqlite3_str_new(NULL);
    append_position(scan);
    scan->sql = sql;
    APPEND(scan, "\n    AND (");
    if (shares_out(scan))
        APPEND(scan, "%s.SPAN_US > %lld OR ", placement_alias(scan), (long long)LEAST_SHARED_US);
    append_shift(sql, scan->selection->shift, text_of(position), qmgr_column(scan));
    APPEND(scan, ")");
    text_free(position);
}

void append_counted_edge(struct scan *scan, bool is_end)
{
    const char *alias = placement_alias(scan);
    char edge[16];
    char span[16];
    sqlite3_snprintf(sizeof edge, edge, "%s.%s_US", alias, is_end ? "ENDED" : "BEGAN");
    sqlite3_snprintf(sizeof span, span, "%s.SPAN_US", alias);
    APPEND(scan, "(" COUNTED_EDGE_SQL("%s", "%s"), edge, span, edge, span, edge, edge, edge);
    append_zone_change(scan);
    APPEND(scan, " %c %lld)", is_end ? '-' : '+', (long long)JITTER_US + is_end);
}

// What is set against --from, or against --to.
static void append_reach(struct scan *scan, bool is_last)
{
    if (shares_out(scan)) {
        APPEND(scan, "iif(%s.SPAN_US > %lld, ", placement_alias(scan), (long long)LEAST_SHARED_US);
        append_counted_edge(scan, is_last);
        APPEND(scan, ", ");
    }
    append_edge(scan, is_last);
    APPEND(scan, shares_out(scan) ? ")" : "");
}

void append_time_conditions(struct scan *scan)
{
    const struct selection *selection = scan->selection;
    if (scan->source->is_of_suspects)
        APPEND(scan, " AND t.SPAN_US IS NULL");
    else if (!goes_by_header(scan))
        APPEND(scan, " AND %s.SPAN_US IS NOT NULL", placement_alias(scan));
    if (scan->source->kind != SOURCE_STORED && // Whose reader keeps to a range of records itself.
        (selection->has_from || selection->has_to || selection->has_at))
        append_index_range(scan);
    if (selection->has_from) {
        APPEND(scan, "\n    AND %lld <= ", (long long)selection->from);
        append_reach(scan, true);
    }
    if (selection->has_to) {
        APPEND(scan, "\n    AND %lld > ", (long long)selection->to);
        append_reach(scan, false);
    }
    if (selection->has_at)
        append_covering(scan, selection->at);
    if (selection_has_shift(selection))
        append_shift_of_rows(scan);
}
