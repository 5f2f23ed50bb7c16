#include "cmd/report/accounts.h"

#include "cmd/output/rows.h"
#include "parsers/base/array.h"
#include "queries/engine/model/model.h"
#include "queries/engine/select/buckets.h"
#include "queries/engine/select/statement.h"

#include <stdlib.h>

// A period in which the trace was off throughout is known only from the statistics.
static const char account_sql[] =
    "SELECT period, qsg, qmgr, total(known), max(running)\n"
    "FROM (SELECT period, qsg, qmgr, covered_secs AS known,\n"
    "             100 * covered_secs / complete_pct AS running FROM %s\n"
    "      UNION ALL SELECT period, qsg, qmgr, 0, covered_secs FROM observed_qmst)\n"
    "GROUP BY period, qsg, qmgr";

// The table whose records cover the time of the report's first measure, or NULL.
static const struct table *timing_table(const struct report *report)
{
    for (size_t i = 0; i < report->column_count; i++) {
        const struct report_column *column = &report->columns[i];
        const unsigned parts = column->figure && figure_is_measure(column->figure)
                                   ? figure_parts(column->source, column->figure)
                                   : 0;
        for (size_t part = 0; parts && part < column->source->part_count; part++)
            if (parts >> part & 1)
                return covering_table(column->source->parts[part].base.table);
    }
    return NULL;
}

const struct observed_time *account_for(const struct accounts *accounts,
                                        const struct report *report)
{
    const struct table *table = timing_table(report);
    for (size_t i = 0; i < accounts->count; i++)
        if (accounts->tables[i] == table)
            return &accounts->times[i];
    return NULL;
}

static bool hold_time(struct observed_time *time, sqlite3_stmt *row)
{
    struct value values[OBSERVED_COLUMN_COUNT];
    for (int i = 0; i < OBSERVED_COLUMN_COUNT; i++)
        values[i] = sql_column(row, i);
    if (!ARRAY_RESERVE(time->rows, time->capacity, time->count + 1))
        return false;
    time->rows[time->count] = row_copy(values, OBSERVED_COLUMN_COUNT);
    return time->rows[time->count++];
}

bool accounts_add(struct accounts *accounts, sqlite3 *db, const struct report *report,
                  const struct selection *selection, struct error *error)
{
    const struct table *table = timing_table(report);
    struct selection systems = selection_of_systems(selection);
    systems.by = report_selection(report, selection).by;
    systems.fold_count = 0;
    systems.warn = NULL;
    char name[64];
    sqlite3_snprintf(sizeof name, name, "observed_%s", table ? table->name : "");
    if (!model_source_named(name, strlen(name)) || systems.by.grain <= GRAIN_TOTAL ||
        systems.by.grain == GRAIN_INTERVAL || account_for(accounts, report) ||
        accounts->count == MOST_ACCOUNTS)
        return true;
    char select[sizeof account_sql + sizeof name];
    sqlite3_snprintf(sizeof select, select, account_sql, name);
    sqlite3_stmt *rows = select_prepare(db, report->file.name, select, &systems, error);
    if (!rows) // The report itself will say why.
        return error->is_usage;
    struct observed_time *time = &accounts->times[accounts->count];
    accounts->tables[accounts->count++] = table;
    bool ok = true;
    while (sql_next(rows, &ok, error))
        ok = hold_time(time, rows) || fail_memory(error);
    sqlite3_finalize(rows);
    return ok;
}

void accounts_free(struct accounts *accounts)
{
    for (struct observed_time *time = accounts->times; time < accounts->times + accounts->count;
         time++) {
        while (time->count > 0)
            free(time->rows[--time->count]);
        free(time->rows);
    }
}
