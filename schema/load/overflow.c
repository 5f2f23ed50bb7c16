#include "schema/load/overflow.h"

#include "schema/load/duplicates.h"

#define REACH_US (5 * SECOND_US) // As many seconds as overflow_task.sql looks at.

// Record ?1, whose rows have the ids ?3 to ?4, goes to task ?2.
#define MOVE_TOTALS(table, time)                                                             \
    ("UPDATE " table " SET (DATE, TIME, LAST_TIME) = (SELECT DATE, " time ", NULL FROM WTID" \
     " WHERE TASK_ID = ?2), (BEGAN_US, ENDED_US, SPAN_US, ZONE_MINUTES) = (SELECT BEGAN_US," \
     " ENDED_US, SPAN_US, ZONE_MINUTES FROM records WHERE RECORD_ID = ?2)"                   \
     " WHERE ROW_ID BETWEEN ?3 AND ?4")
static const char *const move_sql[] = {
    ("UPDATE packed_wq SET (TASK_ID, DATE, TIME) = (SELECT ?2, DATE, TIME FROM WTID"
     " WHERE TASK_ID = ?2) WHERE ROW_ID BETWEEN ?3 AND ?4"),
    MOVE_TOTALS("packed_wq_totals", "substr(TIME, 1, 8)"),
    MOVE_TOTALS("packed_coverage", "TIME"),
    "UPDATE overflows SET TASK_ID = ?2 WHERE RECORD_ID = ?1",
    "DELETE FROM packed_tasks WHERE TASK_ID = ?1",
};

static bool move(sqlite3_stmt *const *moves, int64_t record, int64_t task, struct error *error)
{
    const int64_t first_row = record * ROW_IDS_PER_RECORD;
    for (size_t i = 0; i < COUNT_OF(move_sql); i++)
        if (!sql_repeat(moves[i],
                        PARAMETERS(value_integer(record), value_integer(task),
                                   value_integer(first_row),
                                   value_integer(first_row + ROW_IDS_PER_RECORD - 1)),
                        NULL, error))
            return false;
    return true;
}

bool overflows_attach(sqlite3 *db, int64_t first_moment, int64_t last_moment, struct error *error)
{
    // Twice the reach, to take in those that follow another overflow record.
    sqlite3_stmt *nearby =
        sql_prepare(db,
                    "SELECT RECORD_ID, TASK_ID FROM overflows WHERE MOMENT_US BETWEEN ?1 AND ?2"
                    " ORDER BY +RECORD_ID",
                    PARAMETERS(value_integer(first_moment - 2 * REACH_US),
                               value_integer(last_moment + 2 * REACH_US)),
                    error);
    sqlite3_stmt *find = sql_prepare(db, sql_script("overflow_task"), NO_PARAMETERS, error);
    sqlite3_stmt *moves[COUNT_OF(move_sql)];
    bool ok = find;
    for (size_t i = 0; i < COUNT_OF(moves); i++) {
        moves[i] = sql_prepare(db, move_sql[i], NO_PARAMETERS, error);
        ok = ok && moves[i];
    }
    while (sql_next(nearby, &ok, error)) {
        const int64_t record = sqlite3_column_int64(nearby, 0);
        const int64_t present = sqlite3_column_int64(nearby, 1);
        int64_t task = present;
        ok = sql_repeat(find,
                        PARAMETERS(value_integer(record), value_integer(REACH_US),
                                   value_integer(LOOKUP_SECOND), value_integer(ROW_IDS_PER_RECORD)),
                        &task, error) &&
             (task == present || move(moves, record, task, error));
    }
    for (size_t i = 0; i < COUNT_OF(moves); i++)
        sqlite3_finalize(moves[i]);
    sqlite3_finalize(find);
    sqlite3_finalize(nearby);
    return ok;
}
