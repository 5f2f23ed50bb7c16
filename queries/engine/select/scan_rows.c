#include "queries/engine/select/scan_rows.h"

#include "queries/engine/select/buckets.h"
#include "queries/engine/select/source_family.h"

#define START_NAME "selected_start"

static const struct source coverage_source = {.table = &coverage_table, .kind = SOURCE_TOTALS};

bool is_of_the_bucket(const struct source_column *column)
{
    return column->origin == ORIGIN_STANDARD && column->index != COLUMN_STAMP &&
           column->index != COLUMN_LAST_STAMP && column->index != COLUMN_SECS &&
           column->index != COLUMN_PLACED_EPOCH && column->index < COLUMN_MEMBER;
}

// Totals keep apart any row with a longer wait than its task, so the others need no limit.
static void append_possible(struct scan *scan)
{
    const char *alias = placement_alias(scan);
    APPEND(scan, "iif(%s, coalesce(nullif(%s.ENDED_US - %s.BEGAN_US, 0), %lld), 1e18)",
           scan->store == STORE_ROWS ? "1" : "t.IS_APART", alias, alias, (long long)DAY_US);
}

static void append_standard(struct scan *scan, enum standard_column column)
{
    if (column == COLUMN_STAMP || column == COLUMN_LAST_STAMP) {
        append_stamp(scan, column == COLUMN_LAST_STAMP);
    } else if (column == COLUMN_PLACED_EPOCH) {
        const char *alias = placement_alias(scan);
        APPEND(scan, "(%s.BEGAN_US + %s.ENDED_US) / 2e6 - 60 * ", alias, alias);
        append_zone(scan);
    } else if (column == COLUMN_SECS) {
        APPEND(scan, "t.INTERVAL_US / 1e6");
    } else if (column == COLUMN_MEMBER) {
        append_dimension(scan, DIMENSION_QMGR);
    } else if (column == COLUMN_BUSINESS_SERVICE) {
        append_dimension(scan, DIMENSION_SERVICE);
    } else if (column == COLUMN_TASK) {
        APPEND(scan, "t.TASK_ID");
    } else if (column == COLUMN_ROW) {
        const struct table *table = scan->source->table;
        const bool is_task =
            scan->store == STORE_ROWS && (table == &wtid_table || table == &wtas_table);
        APPEND(scan, store_is_summary(scan->store) ? "-t.rowid"
                     : is_task                     ? "t.TASK_ID"
                                                   : "t.ROW_ID");
    } else if (column == COLUMN_POSSIBLE_US) {
        append_possible(scan);
    } else {
        APPEND(scan, scan->store == STORE_ROWS ? "1" : "t.ROW_COUNT");
    }
}

// Not for those that depend on the bucket.
static void append_stored_column(struct scan *scan, const struct source_column *column)
{
    const struct field *field = column->field;
    if (column->origin == ORIGIN_STANDARD) {
        append_standard(scan, (enum standard_column)column->index);
    } else if (column->origin == ORIGIN_DIMENSION) {
        append_shown_dimension(scan, (enum dimension)column->index);
    } else if (column->origin == ORIGIN_FAMILY) {
        append_family_column(scan->sql, scan->source->unpivots, column->index,
                             scan->selection->is_portable);
    } else if (column->origin == ORIGIN_DERIVED && store_is_summary(scan->store)) {
        APPEND(scan, "t.\"%w\"", column->name);
    } else if (column->origin == ORIGIN_DERIVED) {
        APPEND(scan, "(%.*s)", column->sql_length, column->sql);
    } else {
        // 64-bit quantities become REAL, so that one absurd value cannot make sum() fail.
        const bool as_real = field_is_integer(field) && field->size == 8 && *field->unit;
        APPEND(scan, as_real ? "CAST(" : "");
        append_field(scan, field);
        APPEND(scan, as_real ? " AS REAL)" : "");
    }
}

// So that the index of coverage can be used, even where every table is wanted.
static void append_table_names(struct scan *scan, const struct table *only)
{
    if (only != &coverage_table) {
        APPEND(scan, " AND t.TABLE_NAME IN (%Q%s%s)", only->name,
               only == &wtid_table && !scan->is_for_covered_time ? ", 'WQ'" : "",
               scan->with_statistics ? ", 'QMST'" : "");
    } else if (scan->selection->has_from && !scan->selection->written &&
               !scan->source->is_of_suspects) {
        for (size_t i = 0; i < TABLE_COUNT; i++)
            APPEND(scan, "%s%Q", i ? ", " : " AND t.TABLE_NAME IN (", tables[i]->name);
        APPEND(scan, ")");
    }
}

static void append_conditions(struct scan *scan, const struct table *covered)
{
    const struct source *source = scan->source;
    APPEND(scan, "\n  WHERE 1");
    if (source->is_unfiltered)
        return;
    if (!covered && source_unfilterable(source, scan->selection))
        APPEND(scan, " AND 0");
    if (source->table == &coverage_table)
        append_table_names(scan, covered ? covering_table(covered) : &coverage_table);
    if (scan->is_for_whole_days)
        APPEND(scan, " AND t.BEGAN_US + t.ENDED_US"
                     " < 2000000 * (SELECT strftime('%%s', SINCE) FROM horizons"
                     " WHERE GRAIN = 'hourly')");
    append_time_conditions(scan);
    append_filters(scan, FILTER_COUNT);
}

// The conditions are written first, since they too decide what is joined.
static void append_rest_of_scan(struct scan *scan, const struct table *covered)
{
    sqlite3_str *sql = scan->sql;
    scan->sql = sqlite3_str_new(NULL);
    append_conditions(scan, covered);
    char *conditions = sqlite3_str_finish(scan->sql);
    scan->sql = sql;
    append_from(scan);
    APPEND(scan, "%s", conditions ? conditions : " OUT OF MEMORY");
    sqlite3_free(conditions);
}

static void append_tasks_of_queues(const struct scan *tasks)
{
    struct scan queues = {tasks->sql, &(struct source){.table = &wq_table}, tasks->selection,
                          .store = STORE_ROWS};
    APPEND(&queues, "\n    AND t.TASK_ID IN (SELECT t.TASK_ID");
    append_rest_of_scan(&queues, NULL);
    APPEND(&queues, ")");
}

static void append_covering_columns(struct scan *scan)
{
    for (enum dimension dimension = DIMENSION_LPAR; dimension <= DIMENSION_QMGR; dimension++) {
        APPEND(scan, ",\n    ");
        append_shown_dimension(scan, dimension);
        APPEND(scan, " AS %s", dimension_names[dimension]);
    }
    APPEND(scan, ", t.QMGR AS member, t.TABLE_NAME AS _table, t.IS_IDLE AS _is_idle");
}

static void append_read_columns(struct scan *scan, const struct source_use *use)
{
    if (use_reads(use, COLUMN_COVERED_SECS)) {
        APPEND(scan, ",\n    ");
        append_shown_dimension(scan, DIMENSION_QSG);
        APPEND(scan, " || ' ' || ");
        append_shown_dimension(scan, DIMENSION_QMGR);
        APPEND(scan, "%s AS _series",
               use->source.table == &coverage_table ? " || ' ' || t.TABLE_NAME" : "");
    }
    if (use_reads(use, COLUMN_GAP_SECS))
        APPEND(scan, ",\n    t.LPAR || ' ' || t.QMGR || ' ' || t.TABLE_NAME AS _writer,"
                     " t.COVERED_US IS NOT NULL AS _has_intervals");
    for (size_t i = 0; i < use->columns->count; i++) {
        const struct source_column *column = &use->columns->at[i];
        if (!use->is_read[i] || is_of_the_bucket(column))
            continue;
        APPEND(scan, ",\n    ");
        append_stored_column(scan, column);
        APPEND(scan, " AS \"%w\"", column->name);
    }
}

// With no use, it is of the coverage of `covered`.
static void append_scan(struct scan scan, const struct source_use *use, const struct table *covered)
{
    APPEND(&scan, "SELECT ");
    append_interval_columns(&scan);
    if (use)
        append_read_columns(&scan, use);
    else
        append_covering_columns(&scan);
    append_rest_of_scan(&scan, covered);
    if (!use)
        APPEND(&scan, " AND t.ON_TO_US IS NOT NULL");
    else if (source_filters_by_queues(&use->source, scan.selection))
        append_tasks_of_queues(&scan);
}

static void append_scans(struct scan scan, const struct reading *reading,
                         const struct source_use *use, const struct table *covered, bool cuts)
{
    const enum store summary = use ? use->summary : reading->coverage_summary;
    append_pieces_start(scan.sql, scan.selection, cuts);
    append_scan(scan, use, covered);
    const enum store last = summary == STORE_HOURLY && reading->adds_days ? STORE_DAILY : summary;
    for (scan.store = summary; store_is_summary(summary) && scan.store <= last; scan.store++) {
        scan.is_for_whole_days = scan.store != summary;
        APPEND(&scan, "\n  UNION ALL\n  ");
        append_scan(scan, use, covered);
    }
    append_pieces_end(scan.sql, scan.selection, cuts);
}

void append_source_rows(sqlite3_str *sql, const struct reading *reading,
                        const struct source_use *use)
{
    append_scans((struct scan){sql, &use->source, &reading->selection, .store = use->detail},
                 reading, use, NULL, use_is_cut(reading, use));
}

void append_covering_rows(sqlite3_str *sql, const struct reading *reading,
                          const struct table *table, bool with_statistics)
{
    const struct selection *selection = &reading->selection;
    append_scans((struct scan){sql, &coverage_source, selection, STORE_TOTALS,
                               .is_for_covered_time = true, .with_statistics = with_statistics},
                 reading, NULL, table, selection->shares_out || cuts_quarter_hours(selection));
}

static void append_period(sqlite3_str *sql, const struct selection *selection, struct bucket by,
                          const struct table *table)
{
    if (by.grain <= GRAIN_TOTAL)
        sqlite3_str_appendall(sql, "(SELECT * FROM " START_NAME ")");
    else
        append_bucket_start(sql, selection, by, table);
}

static void append_gap(sqlite3_str *sql, const struct selection *selection)
{
    static const char gap[] =
        "(" PIECE_ON_FROM " - max(" PIECE_ON_TO ") OVER (PARTITION BY _writer"
        " ORDER BY " PIECE_ON_FROM " ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING))";
    if (selection_has_shift(selection)) // Which leaves time out on purpose.
        sqlite3_str_appendall(sql, "NULL");
    else
        sqlite3_str_appendf(sql, "iif(_has_intervals, iif(%s > %lld, %s / 1e6, 0), NULL)", gap,
                            (long long)JITTER_US, gap);
}

#define SECOND_AT(part) "CAST(" EDGE_SECOND("_began + (_ended - _began) * " part) " AS INTEGER)"

void append_bucket_column(sqlite3_str *sql, const struct reading *reading,
                          const struct table *table, enum standard_column column)
{
    const struct selection *selection = &reading->selection;
    const struct selection *asked = reading->asked;
    char from[STAMP_SIZE];
    format_stamp(asked->from, from);
    if (column == COLUMN_PERIOD || column == COLUMN_REPORT_PERIOD)
        append_period(sql, selection, column == COLUMN_PERIOD ? selection->by : asked->by, table);
    else if (column == COLUMN_PLACED)
        append_datetime(sql, selection, "_at / 1000000");
    else if (column == COLUMN_COVERS_FROM)
        append_datetime(sql, selection, SECOND_AT("_first_part"));
    else if (column == COLUMN_COVERS_TO)
        append_datetime(sql, selection, SECOND_AT("_last_part"));
    else if (column == COLUMN_COVERED_SECS)
        sqlite3_str_appendall(sql, "_covered");
    else if (column == COLUMN_GAP_SECS)
        append_gap(sql, selection);
    else if (column == COLUMN_SHARE)
        sqlite3_str_appendall(sql, "_last_part - _first_part");
    else if (column == COLUMN_PERIOD_STEP)
        append_bucket_step(sql, asked->by);
    else
        sqlite3_str_appendf(sql, "%Q", asked->has_from ? from : NULL);
}

void append_plain_source(sqlite3_str *sql, const struct source *source, enum store store,
                         const struct selection *selection)
{
    struct scan scan = {sql, source, selection, .store = store};
    APPEND(&scan, "%s AS (\n  SELECT t.*", source->name);
    append_rest_of_scan(&scan, NULL);
    APPEND(&scan, ")");
}

void append_coverage_scan(sqlite3_str *sql, const struct selection *selection,
                          const struct table *table, enum store store)
{
    append_rest_of_scan(&(struct scan){sql, &coverage_source, selection, .store = store}, table);
}

static void append_starts(sqlite3_str *sql, const struct reading *reading,
                          const struct table *table, enum store store)
{
    struct scan scan = {sql, &coverage_source, &reading->selection, .store = store};
    APPEND(&scan, "\n  UNION ALL SELECT min(");
    if (reading->selection.written) {
        append_position(&scan);
    } else {
        APPEND(&scan, "t.BEGAN_US");
        append_zone_change(&scan);
    }
    APPEND(&scan, ")");
    append_rest_of_scan(&scan, table);
}

// The one bucket of a total starts with the time that the statement's records cover.
void append_start(sqlite3_str *sql, const struct reading *reading)
{
    const struct selection *asked = reading->asked;
    sqlite3_str_appendf(
        sql,
        START_NAME " AS (\n  SELECT datetime(" EDGE_SECOND(
            "max(coalesce(min(_start), %lld), %lld)") ", 'unixepoch') FROM (SELECT NULL AS _start",
        (long long)asked->from, (long long)(asked->has_from ? asked->from : 0));
    for (const struct source_use *use = reading->uses; use < reading->uses + reading->count;
         use++) {
        const bool is_new = is_first_of_its_records(reading, (size_t)(use - reading->uses));
        if (is_new)
            append_starts(sql, reading, use->source.table, STORE_TOTALS);
        if (is_new && store_is_summary(reading->coverage_summary))
            append_starts(sql, reading, use->source.table, reading->coverage_summary);
    }
    sqlite3_str_appendall(sql, "))");
}
