#include "queries/engine/check/tracking/tracker.h"

#include <assert.h>
#include <stdio.h>

static sqlite3_stmt *statement_for(struct tracker *tracker, const char *sql)
{
    size_t at = 0;
    while (tracker->prepared[at].sql && tracker->prepared[at].sql != sql) {
        at++;
        assert(at < MOST_STATEMENTS);
    }
    if (!tracker->prepared[at].sql) {
        tracker->prepared[at].sql = sql;
        tracker->prepared[at].statement =
            sql_prepare(tracker->request->db, sql, NO_PARAMETERS, tracker->error);
    }
    return tracker->prepared[at].statement;
}

sqlite3_stmt *tracker_run(struct tracker *tracker, const char *sql, const char *id,
                          struct parameters more)
{
    sqlite3_stmt *statement = tracker->ok ? statement_for(tracker, sql) : NULL;
    tracker->ok = statement != NULL;
    if (!statement)
        return NULL;
    sqlite3_reset(statement);
    sqlite3_bind_text(statement, 1, id, -1, SQLITE_TRANSIENT);
    sql_bind(statement, 2, value_string(tracker->night.as_of));
    for (size_t i = 0; i < more.count; i++)
        sql_bind(statement, 3 + (int)i, more.values[i]);
    return tracker_next(tracker, statement);
}

sqlite3_stmt *tracker_next(struct tracker *tracker, sqlite3_stmt *rows)
{
    return sql_next(rows, &tracker->ok, tracker->error) ? rows : NULL;
}

void tracker_free(struct tracker *tracker)
{
    for (size_t i = 0; i < MOST_STATEMENTS; i++)
        sqlite3_finalize(tracker->prepared[i].statement);
    night_free(&tracker->night);
}

bool rule_tracks(const struct rule *rule, const char *word)
{
    const char *given = sql_file_directive(&rule->file, "track");
    return given && strcmp(given, word) == 0;
}

struct finding stored_finding(const struct tracker *tracker, sqlite3_stmt *row)
{
    struct finding finding = {
        .rule = rulebook_find(tracker->request->rulebook, sql_text(row, 1)),
        .object = sql_text(row, 2),
        .names = {"", "", [DIMENSION_QSG] = sql_text(row, 3), [DIMENSION_QMGR] = ""},
    };
    for (int i = DIMENSION_QUEUE; i < FINDING_NAME_COUNT; i++)
        finding.names[i] = sql_text(row, 4 + i - DIMENSION_QUEUE);
    snprintf(finding.id, sizeof finding.id, "%s", sql_text(row, 0));
    return finding;
}
