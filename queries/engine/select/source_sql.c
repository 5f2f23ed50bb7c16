#include "queries/engine/select/source_sql.h"

#include "queries/engine/model/mention_sql.h"
#include "queries/engine/model/observed.h"
#include "queries/engine/select/buckets.h"
#include "queries/engine/select/scan_rows.h"

enum {
    SERIES = OBSERVED_BY_PERIOD | OBSERVED_BY_QSG | OBSERVED_BY_QMGR
};

static void append_covered_join(sqlite3_str *sql, const struct reading *reading,
                                const struct table *table)
{
    sqlite3_str_appendf(sql,
                        "\n  LEFT JOIN (SELECT qsg || ' ' || qmgr%s AS _of, _bucket AS _during,"
                        " covered_secs AS _covered FROM %s)\n  ON _of = _series AND _during = ",
                        table == &coverage_table ? " || ' ' || _table" : "",
                        observed_name(table, SERIES).text);
    append_bucket_key(sql, &reading->selection, reading->selection.by, table);
}

static bool is_shared_out(const struct source_column *column)
{
    return rollup_is_sum(column->rollup) ||
           (column->origin == ORIGIN_STANDARD && column->index == COLUMN_POSSIBLE_US);
}

void append_source(sqlite3_str *sql, const struct reading *reading, const struct source_use *use,
                   bool stays_apart)
{
    const struct table *table = use->source.table;
    const bool reads_time = use_reads(use, COLUMN_COVERED_SECS);
    if (reads_time)
        append_observed(sql, reading, table, SERIES);
    // SQLite would store a source that is named twice, with every row and column that either reads.
    const bool is_cheap_to_repeat =
        !reading->selection.is_portable && !reads_time && !use_reads(use, COLUMN_GAP_SECS);
    sqlite3_str_appendf(sql, "%s AS %s(\n  SELECT ", use->source.name,
                        is_cheap_to_repeat ? "NOT MATERIALIZED " : "");
    const char *separator = "";
    for (size_t i = 0; i < use->columns->count; i++) {
        const struct source_column *column = &use->columns->at[i];
        if (!use->is_read[i])
            continue;
        sqlite3_str_appendall(sql, separator);
        separator = ",\n    ";
        if (is_of_the_bucket(column))
            append_bucket_column(sql, reading, table, (enum standard_column)column->index);
        else if (use_is_cut(reading, use) && is_shared_out(column))
            sqlite3_str_appendf(sql, "\"%w\" * %s", column->name,
                                reading->selection.is_portable ? "(_last_part - _first_part)"
                                                               : "_part");
        else
            sqlite3_str_appendf(sql, "\"%w\"", column->name);
        sqlite3_str_appendf(sql, " AS \"%w\"", column->name);
    }
    sqlite3_str_appendf(sql, "%s\n  FROM ", *separator ? "" : "1");
    append_source_rows(sql, reading, use);
    if (reads_time)
        append_covered_join(sql, reading, table);
    sqlite3_str_appendall(sql, stays_apart ? " LIMIT -1 OFFSET 0)" : ")");
}

static void append_model_source(sqlite3_str *sql, const struct reading *reading,
                                const struct mention *mention)
{
    const unsigned parts = mention_timed_parts(mention);
    for (size_t part = 0; part < mention->source->part_count; part++)
        if (parts >> part & 1)
            append_observed(sql, reading, mention->source->parts[part].base.table,
                            mention_observed_by(mention));
    append_mention(sql, mention, &reading->selection);
}

static bool needs_start(const struct reading *reading)
{
    bool needs = false;
    for (const struct source_use *use = reading->uses; use < reading->uses + reading->count; use++)
        needs |= ((use_reads(use, COLUMN_PERIOD) || use_reads(use, COLUMN_COVERED_SECS)) &&
                  reading->selection.by.grain <= GRAIN_TOTAL) ||
                 (use_reads(use, COLUMN_REPORT_PERIOD) && reading->asked->by.grain <= GRAIN_TOTAL);
    return needs;
}

static void append_times(sqlite3_str *sql, const struct selection *selection)
{
    const char *newest = sql_script("newest");
    sqlite3_str_appendall(sql, "selected_newest(day, middle, ended) AS (\n");
    for (const char *mark; (mark = strstr(newest, "?1")); newest = mark + strlen("?1"))
        sqlite3_str_appendf(sql, "%.*s0", (int)(mark - newest), newest);
    sqlite3_str_appendf(
        sql,
        "%.*s),\n" SELECTED_TIMES " AS (\n  SELECT date(min(middle, %lld) / 1000000,"
        " 'unixepoch'), %d FROM selected_newest)",
        (int)(strrchr(newest, ';') - newest), newest, (long long)selection_window(selection).to - 1,
        selection->has_horizon ? selection->horizon_days : 365);
}

void append_sources(sqlite3_str *sql, const struct reading *reading)
{
    const char *separator = "WITH ";
    for (const struct source_use *use = reading->uses; use < reading->uses + reading->count;
         use++) {
        if (!use->columns && !selection_is_narrowed(&reading->selection))
            continue;
        sqlite3_str_appendall(sql, separator);
        separator = ",\n";
        if (use->columns)
            append_source(sql, reading, use, false);
        else
            append_plain_source(sql, &use->source, STORE_ROWS, &reading->selection);
    }
    for (size_t i = 0; i < reading->mentions.count; i++) {
        sqlite3_str_appendall(sql, separator);
        append_model_source(sql, reading, &reading->mentions.at[i]);
    }
    if (sql_uses(reading->select, "selected_times")) {
        sqlite3_str_appendall(sql, separator);
        separator = ",\n";
        append_times(sql, reading->asked);
    }
    if (needs_start(reading)) {
        sqlite3_str_appendall(sql, separator);
        append_start(sql, reading);
    }
    sqlite3_str_appendall(sql, *separator == ',' ? "\n" : "");
}
