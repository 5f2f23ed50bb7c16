#include "queries/engine/check/causes/first_records.h"

#include "parsers/records/tables.h"
#include "schema/placement.h"

#include <stdlib.h>

// Runs of intervals with no gap between them.
static const char runs_sql[] =
    "SELECT qmgr, strftime('%s', min(covers_from)), strftime('%s', max(covers_to))\n"
    "FROM (SELECT qmgr, covers_from, covers_to,\n"
    "             total(gap_secs > 0) OVER (PARTITION BY qmgr ORDER BY placed_epoch) AS run\n"
    "      FROM selected_coverage WHERE TABLE_NAME = :table)\n"
    "GROUP BY qmgr, run";

static bool is_in_doubt(const struct finding *finding)
{
    return finding->counted_in && finding->history.intervals + finding->milder.intervals == 1 &&
           finding->worst.severity > SEVERITY_NOTE;
}

static void doubt_start(struct findings *findings, const struct table *table, const char *qmgr,
                        struct window run)
{
    for (struct finding *finding = findings->items; finding < findings->items + findings->count;
         finding++) {
        if (finding->counted_in != table || !is_in_doubt(finding) ||
            strcmp(finding->names[DIMENSION_QMGR], qmgr) != 0 ||
            llabs(finding->worst.start - run.from) > JITTER_US ||
            run.to <= finding->worst.last_seen + JITTER_US)
            continue;
        finding->worst.severity = SEVERITY_NOTE;
        finding->is_in_first_record = true;
        memset(finding->impacts, 0, sizeof finding->impacts);
    }
}

static bool doubt_starts(const struct check_request *request, struct findings *findings,
                         const struct table *table, struct error *error)
{
    const struct selection whole = unmerged(request->selection, (struct bucket){GRAIN_INTERVAL, 0});
    const struct selection systems = selection_of_systems(&whole);
    struct selection days = days_around(&systems, checked_window(&systems).from - HOUR_US);
    days.whole_records = true;
    sqlite3_stmt *runs = select_prepare(request->db, "check", runs_sql, &days, error);
    if (!runs && error->needs_detail) { // The day before is pruned.
        days.from = checked_window(&systems).from;
        runs = select_prepare(request->db, "check", runs_sql, &days, error);
    }
    if (!runs)
        return error->needs_detail;
    sql_bind(runs, sqlite3_bind_parameter_index(runs, ":table"), value_string(table->name));
    bool ok = true;
    while (sql_next(runs, &ok, error))
        doubt_start(findings, table, sql_text(runs, 0),
                    (struct window){sqlite3_column_int64(runs, 1) * SECOND_US,
                                    sqlite3_column_int64(runs, 2) * SECOND_US});
    sqlite3_finalize(runs);
    return ok;
}

bool doubt_first_records(const struct check_request *request, struct findings *findings,
                         struct error *error)
{
    bool is_done[TABLE_COUNT] = {0};
    for (size_t i = 0; i < findings->count; i++) {
        const struct table *table = findings->items[i].counted_in;
        if (!is_in_doubt(&findings->items[i]) || is_done[table_index(table)])
            continue;
        is_done[table_index(table)] = true;
        if (!doubt_starts(request, findings, table, error))
            return false;
    }
    return true;
}
