#include "queries/engine/check/survey.h"

#include "parsers/base/array.h"
#include "parsers/records/tables.h"
#include "queries/engine/select/statement.h"

#include <stdio.h>
#include <stdlib.h>

unsigned trace_bit(const struct trace *trace)
{
    for (unsigned i = 0; i < TRACE_COUNT; i++)
        if (traces[i] == trace)
            return 1U << i;
    return 0;
}

uint64_t table_bit(const struct table *table)
{
    _Static_assert(TABLE_COUNT <= 64, "a bit for each table");
    return table_trace(table) ? UINT64_C(1) << table_index(table) : 0;
}

static bool note_table(struct survey *survey, const char *qmgr, const char *qsg,
                       const struct table *table)
{
    if (survey->count == 0 || strcmp(survey->qmgrs[survey->count - 1].qmgr, qmgr) != 0) {
        if (!ARRAY_RESERVE(survey->qmgrs, survey->capacity, survey->count + 1))
            return false;
        survey->qmgrs[survey->count] = (struct surveyed){0};
        snprintf(survey->qmgrs[survey->count++].qmgr, MEMBER_SIZE, "%s", qmgr);
    }
    struct surveyed *last = &survey->qmgrs[survey->count - 1];
    last->traces |= trace_bit(table_trace(table));
    last->tables |= table_bit(table);
    if (*qsg)
        snprintf(last->qsg, MEMBER_SIZE, "%s", qsg);
    return true;
}

static bool read_traces(sqlite3 *db, const struct selection *systems, struct survey *survey,
                        struct error *error)
{
    sqlite3_stmt *rows =
        select_prepare(db, "check",
                       "SELECT DISTINCT qmgr, qsg, TABLE_NAME FROM selected_coverage"
                       " ORDER BY qmgr COLLATE BINARY, TABLE_NAME, qsg",
                       systems, error);
    bool ok = true;
    while (sql_next(rows, &ok, error)) {
        const struct table *table = table_named(sql_text(rows, 2));
        if (table && table_is_mq(table) && *sql_text(rows, 0))
            ok = note_table(survey, sql_text(rows, 0), sql_text(rows, 1), table) ||
                 fail_memory(error);
    }
    sqlite3_finalize(rows);
    return ok;
}

struct round {
    struct selection systems;
    struct survey *survey;
};

// The two parts fill different members of the survey.
static bool read_part(void *context, size_t index, sqlite3 *db, struct job *job,
                      struct error *error)
{
    (void)job;
    struct round *round = context;
    return index == 0 ? extent_of(db, &round->systems, &round->survey->extent, error)
                      : read_traces(db, &round->systems, round->survey, error);
}

bool survey_take(struct connections connections, const struct selection *selection,
                 struct survey *survey, struct error *error)
{
    struct round round = {selection_of_systems(selection), survey};
    const struct job_list parts = {2, &round, .run = read_part, .warn = round.systems.warn};
    round.systems.by = (struct bucket){GRAIN_TOTAL, 0};
    round.systems.per_qsg = false;
    round.systems.warn = parts.warn ? job_warn : NULL;
    *survey = (struct survey){0};
    const struct selection everything = {.utc = selection->utc, .by = round.systems.by};
    return jobs_run(connections, &parts, error) &&
           (survey->count > 0 || extent_of(connections.first, &everything, &survey->whole, error));
}

void survey_free(struct survey *survey)
{
    free(survey->qmgrs);
}

static int by_qmgr(const void *name, const void *entry)
{
    return strcmp(name, ((const struct surveyed *)entry)->qmgr);
}

const struct surveyed *survey_find(const struct survey *survey, const char *qmgr)
{
    return survey->count
               ? bsearch(qmgr, survey->qmgrs, survey->count, sizeof *survey->qmgrs, by_qmgr)
               : NULL;
}
