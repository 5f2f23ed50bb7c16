#include "queries/engine/report/sides.h"

#include "queries/engine/model/mention.h"
#include "queries/engine/select/source.h"
#include "queries/engine/select/statement.h"

#include <stdio.h>

// Records with no interval say little about time, so any of the queue manager's records stand in.
static char *covered_select(const struct report *report)
{
    sqlite3_str *list = sqlite3_str_new(NULL);
    char *names = report ? names_with_bases(report->file.body) : NULL;
    bool takes_any = !names;
    struct source source;
    for (size_t position = 0; names && source_next(names, &position, &source);) {
        takes_any |= table_kind(source.table)->timing == TIMING_MOMENT;
        sqlite3_str_appendf(list, ", %Q", covering_table(source.table)->name);
    }
    char *select =
        sqlite3_mprintf("SELECT qsg, qmgr, member, max(covered_secs) AS secs,"
                        " iif(%d, NULL, min(covered_secs)) AS least_secs FROM selected_coverage"
                        " WHERE %d OR TABLE_NAME IN (''%s) GROUP BY qsg, qmgr, member",
                        takes_any, takes_any, text_of(list));
    text_free(list);
    sqlite3_free(names);
    return select;
}

static sqlite3_stmt *prepare_covered(sqlite3 *db, const struct report *report,
                                     const struct selection *selection, const char *form,
                                     struct error *error)
{
    struct selection systems = selection_of_systems(selection);
    systems.by = (struct bucket){GRAIN_TOTAL, 0};
    systems.warn = NULL;
    char *select = sqlite3_mprintf(form, covered_select(report));
    sqlite3_stmt *statement = select || fail_memory(error)
                                  ? select_prepare(db, "compare", select, &systems, error)
                                  : NULL;
    sqlite3_free(select);
    return statement;
}

bool longest_covered(sqlite3 *db, const struct report *report, const struct selection *selection,
                     int64_t *secs, struct error *error)
{
    sqlite3_stmt *statement =
        prepare_covered(db, report, selection, "SELECT round(max(secs)) FROM (%z)", error);
    *secs = 0;
    const bool ok = statement && sql_repeat(statement, NO_PARAMETERS, secs, error);
    sqlite3_finalize(statement);
    return ok;
}

// Runs "opening SELECT leading, * FROM (rows)", and finalizes the rows.
static bool store(sqlite3_stmt *rows, const struct selection *selection, const char *opening,
                  int side, const char *leading, struct error *error)
{
    if (!rows)
        return false;
    sqlite3 *db = sqlite3_db_handle(rows);
    char *sql = sqlite3_mprintf("%s SELECT %d AS is_current, %s * FROM (%s)", opening, side,
                                leading, sqlite3_sql(rows));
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
                       struct window window, int side, bool has_levels, struct error *error)
{
    selection_limit(&selection, window);
    selection.by = (struct bucket){GRAIN_TOTAL, 0};
    const struct selection systems = selection_of_systems(&selection);
    return store(report_prepare(db, report, &selection, &(struct ordering){0}, error), &selection,
                 side == 0 && has_levels ? "CREATE TEMP TABLE compared AS"
                                         : "INSERT INTO temp.compared",
                 side,
                 has_levels ? "1 AS _has_levels, NULL AS _secs_0, NULL AS _secs_1,"
                            : "0, NULL, NULL,",
                 error) &&
           store(prepare_covered(db, report, &selection, "%z", error), &systems,
                 "INSERT INTO temp.covered", side, "", error);
}

// A row that names no queue manager takes the longest time of those that it stands for.
static bool set_seconds(sqlite3 *db, const struct report *report, const struct selection *selection,
                        bool has_levels, struct error *error)
{
    const bool by_lpar =
        selection->per_qsg && selection->merging == MERGE_BY_LPAR && !selection->keeps_members;
    sqlite3_str *sql = sqlite3_str_new(db);
    for (int side = 0; side < 2; side++)
        sqlite3_str_appendf(
            sql,
            "UPDATE temp.compared AS own SET _secs_%d = (SELECT max(secs) FROM temp.covered AS c"
            " WHERE c.is_current = %d%s%s) WHERE _has_levels = %d;",
            side, side, report_column(report, "qsg") ? " AND c.qsg = own.qsg" : "",
            by_lpar                         ? " AND c.qmgr = own.lpar"
            : report_column(report, "qmgr") ? " AND own.qmgr IN (c.qmgr, '')"
                                            : "",
            has_levels);
    return sql_run_built(db, sql, NO_PARAMETERS, error);
}

// A group's rate is the sum of its members' rates. Where their times differ, that takes their own
// rows.
static bool add_members(sqlite3 *db, const struct report *report, const struct selection *selection,
                        const struct window windows[2], struct error *error)
{
    int64_t differ = 0;
    if (!sql_integer(db,
                     "SELECT 1 FROM temp.covered GROUP BY is_current, qsg, qmgr HAVING min(secs) < "
                     "0.9999 * max(secs)",
                     NO_PARAMETERS, &differ, error))
        return false;
    if (!differ)
        return true;
    struct selection members = *selection;
    members.per_qsg = members.keeps_members = selection->merging == MERGE_BY_LPAR;
    return sql_run(
               db,
               "DELETE FROM temp.covered; UPDATE temp.compared SET _secs_0 = NULL, _secs_1 = NULL",
               NO_PARAMETERS, error) &&
           store_side(db, report, members, windows[0], 0, false, error) &&
           store_side(db, report, members, windows[1], 1, false, error) &&
           set_seconds(db, report, &members, false, error) &&
           sql_run(
               db,
               members.keeps_members
                   ? "UPDATE temp.compared SET lpar = substr(qmgr, 1, instr(qmgr, char(9)) - 1),"
                     " qmgr = '' WHERE NOT _has_levels"
                   : "UPDATE temp.compared SET qmgr = '', qsg = iif(?1, '', qsg) WHERE ?1 OR qsg "
                     "<> ''",
               PARAMETERS(value_integer(selection->merging == MERGE_ALL)), error);
}

// Nothing says which of a report's traces a count comes from.
static bool warn_of_uneven_traces(sqlite3 *db, const struct report *report,
                                  const struct selection *selection, struct error *error)
{
    bool has_counts = false;
    for (size_t i = 0; i < report->column_count; i++)
        has_counts |= report->columns[i].role == REPORT_COUNT;
    int64_t differ = 0;
    if (!sql_integer(db, "SELECT 1 FROM temp.covered WHERE least_secs < 0.95 * secs", NO_PARAMETERS,
                     &differ, error))
        return false;
    char message[256];
    snprintf(message, sizeof message,
             "the traces that %.64s reads cover different times; its counts are over the longest, "
             "so some rates are too low",
             report->file.name);
    if (differ && has_counts && selection->warn)
        selection->warn(message);
    return true;
}

bool sides_fill(sqlite3 *db, const struct report *report, const struct selection *selection,
                const struct window windows[2], struct error *error)
{
    return sql_run(db,
                   "CREATE TEMP TABLE IF NOT EXISTS covered (is_current, qsg, qmgr, member, secs, "
                   "least_secs); "
                   "DELETE FROM temp.covered",
                   NO_PARAMETERS, error) &&
           store_side(db, report, *selection, windows[0], 0, true, error) &&
           store_side(db, report, *selection, windows[1], 1, true, error) &&
           set_seconds(db, report, selection, true, error) &&
           warn_of_uneven_traces(db, report, selection, error) &&
           (!selection->per_qsg || add_members(db, report, selection, windows, error));
}
