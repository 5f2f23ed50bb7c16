#include "queries/engine/report/sides.h"

#include "queries/engine/model/mention.h"
#include "queries/engine/select/statement.h"

#include <stdio.h>

// In a set of tables, which has a bit for each, this one stands for any records at all.
#define ANY_TABLE (1U << TABLE_COUNT)

// Records with no interval say little about time, so any of the queue manager's records stand in.
static unsigned bit_of(const struct table *table)
{
    return table == &coverage_table || table_kind(table)->timing == TIMING_MOMENT
               ? ANY_TABLE
               : 1U << table_index(covering_table(table));
}

static unsigned tables_of(const struct report *report, const char *count)
{
    const struct report_column *column = report && count ? report_column(report, count) : NULL;
    const unsigned parts =
        column && column->figure ? figure_parts(column->source, column->figure) : 0;
    unsigned found = 0;
    for (size_t part = 0; parts >> part; part++)
        found |= parts >> part & 1 ? bit_of(column->source->parts[part].base.table) : 0;
    char *names = report && !found ? names_with_bases(report->file.body) : NULL;
    struct source source;
    for (size_t position = 0; names && source_next(names, &position, &source);)
        found |= bit_of(source.table);
    sqlite3_free(names);
    return found ? found : ANY_TABLE;
}

struct secs_column secs_column(const struct report *report, const char *count, int side)
{
    struct secs_column column;
    snprintf(column.text, sizeof column.text, "_secs_%d_%u", side, tables_of(report, count));
    return column;
}

// A row for each table and queue manager, and for each group, whose qmgr is NULL.
static sqlite3_stmt *prepare_covered(sqlite3 *db, unsigned set, const struct selection *selection,
                                     bool for_groups, const char *form, struct error *error)
{
    struct selection systems = selection_of_systems(selection);
    systems.by = (struct bucket){GRAIN_TOTAL, 0};
    systems.warn = NULL;
    sqlite3_str *sql = sqlite3_str_new(NULL);
    sqlite3_str_appendall(sql, "SELECT 0 AS bit, '' AS qsg, '' AS qmgr, 0 AS secs WHERE 0");
    for (size_t i = 0; i < TABLE_COUNT; i++)
        for (int is_group = 0; set >> i & 1 && is_group <= for_groups; is_group++)
            sqlite3_str_appendf(sql, " UNION ALL SELECT %u, qsg, %s, covered_secs FROM observed_%s",
                                1U << i, is_group ? "NULL" : "qmgr", tables[i]->name);
    if (set & ANY_TABLE)
        sqlite3_str_appendf(sql,
                            " UNION ALL SELECT %u, qsg, qmgr, max(covered_secs)"
                            " FROM selected_coverage GROUP BY qsg, qmgr",
                            ANY_TABLE);
    char *select = sqlite3_mprintf(form, sqlite3_str_finish(sql));
    sqlite3_stmt *statement = select || fail_memory(error)
                                  ? select_prepare(db, "compare", select, &systems, error)
                                  : NULL;
    sqlite3_free(select);
    return statement;
}

static struct selection all_together(const struct selection *selection)
{
    struct selection merged = *selection;
    merged.per_qsg = true;
    merged.merging = MERGE_ALL;
    return merged;
}

bool longest_covered(sqlite3 *db, const struct report *report, const struct selection *selection,
                     int64_t *secs, struct error *error)
{
    const struct selection merged = all_together(selection);
    sqlite3_stmt *statement = prepare_covered(db, tables_of(report, NULL), &merged, false,
                                              "SELECT round(max(secs)) FROM (%z)", error);
    *secs = 0;
    const bool ok = statement && sql_repeat(statement, NO_PARAMETERS, secs, error);
    sqlite3_finalize(statement);
    return ok;
}

// Runs "opening SELECT side, * FROM (rows)", and finalizes the rows.
static bool store(sqlite3_stmt *rows, const struct selection *selection, const char *opening,
                  int side, struct error *error)
{
    if (!rows)
        return false;
    sqlite3 *db = sqlite3_db_handle(rows);
    char *sql = sqlite3_mprintf("%s SELECT %d AS is_current, * FROM (%s)", opening, side,
                                sqlite3_sql(rows));
    sqlite3_finalize(rows);
    sqlite3_stmt *statement = sql_prepare(db, sql, NO_PARAMETERS, error);
    sqlite3_free(sql);
    if (statement)
        selection_bind(statement, selection);
    const bool ok = statement && sql_repeat(statement, NO_PARAMETERS, NULL, error);
    sqlite3_finalize(statement);
    return ok;
}

static bool store_side(sqlite3 *db, const struct report *report, struct selection selection,
                       struct window window, int side, struct error *error)
{
    selection_limit(&selection, window);
    selection.by = (struct bucket){GRAIN_TOTAL, 0};
    struct selection systems = selection_of_systems(&selection);
    if (!report_column(report, "qsg") && !report_column(report, "qmgr"))
        systems = all_together(&systems);
    return store(report_prepare(db, report, &selection, &(struct ordering){0}, error), &selection,
                 side ? "INSERT INTO temp.compared" : "CREATE TEMP TABLE compared AS", side,
                 error) &&
           store(prepare_covered(db, tables_of(report, NULL), &systems, !systems.per_qsg, "%z",
                                 error),
                 &systems, "INSERT INTO temp.covered", side, error);
}

// A row that names no queue manager, as of a shared queue, takes the time of its group.
static bool add_seconds(sqlite3 *db, const struct report *report, const char *count,
                        const struct selection *selection, struct error *error)
{
    const bool by_lpar = selection->per_qsg && selection->merging == MERGE_BY_LPAR;
    sqlite3_str *sql = sqlite3_str_new(db);
    sqlite3_str_appendall(sql, ";");
    for (int side = 0; side < 2; side++) {
        const struct secs_column column = secs_column(report, count, side);
        if (sqlite3_table_column_metadata(db, "temp", "compared", column.text, NULL, NULL, NULL,
                                          NULL, NULL) == SQLITE_OK)
            continue;
        sqlite3_str_appendf(
            sql,
            "ALTER TABLE temp.compared ADD COLUMN %s;"
            "UPDATE temp.compared AS own SET %s = (SELECT max(secs) FROM temp.covered AS c"
            " WHERE c.is_current = %d AND c.bit & %u%s%s);",
            column.text, column.text, side, tables_of(report, count),
            report_column(report, "qsg") ? " AND c.qsg = own.qsg" : "",
            by_lpar                         ? " AND c.qmgr = own.lpar"
            : report_column(report, "qmgr") ? " AND own.qmgr IN (c.qmgr, '')"
                                            : "");
    }
    return sql_run_built(db, sql, NO_PARAMETERS, error);
}

// Only the model says which of a report's traces a count comes from.
static bool warn_of_uneven_traces(sqlite3 *db, const struct report *report,
                                  const struct selection *selection, struct error *error)
{
    bool has_counts = false;
    for (size_t i = 0; i < report->column_count; i++)
        has_counts |= report->columns[i].role == REPORT_COUNT;
    if (!has_counts || !selection->warn || next_model_source(&(const char *){report->file.body}))
        return true;
    int64_t differ = 0;
    if (!sql_integer(db,
                     "SELECT 1 FROM temp.covered WHERE bit <> ?1 GROUP BY is_current, qsg, qmgr"
                     " HAVING min(secs) < 0.95 * max(secs)",
                     PARAMETERS(value_integer(ANY_TABLE)), &differ, error))
        return false;
    char message[256];
    snprintf(message, sizeof message,
             "the traces that %.64s reads cover different times; its counts are over the longest, "
             "so some rates are too low, unless it reads the model's sources",
             report->file.name);
    if (differ)
        selection->warn(message);
    return true;
}

bool sides_fill(sqlite3 *db, const struct report *report, const struct selection *selection,
                const struct window windows[2], struct error *error)
{
    bool ok = sql_run(db,
                      "CREATE TEMP TABLE IF NOT EXISTS covered (is_current, bit, qsg, qmgr, secs);"
                      "DELETE FROM temp.covered",
                      NO_PARAMETERS, error) &&
              store_side(db, report, *selection, windows[0], 0, error) &&
              store_side(db, report, *selection, windows[1], 1, error) &&
              add_seconds(db, report, NULL, selection, error);
    for (size_t i = 0; ok && i < report->column_count; i++)
        if (report->columns[i].figure && report->columns[i].grows)
            ok = add_seconds(db, report, report->columns[i].name, selection, error);
    return ok && warn_of_uneven_traces(db, report, selection, error);
}
