#include "schema/history/going.h"

#include "schema/layout.h"

bool going_choose(sqlite3 *db, const char *condition, struct parameters parameters,
                  struct error *error)
{
    sqlite3_str *sql = sqlite3_str_new(db);
    sqlite3_str_appendf(
        sql,
        "CREATE TEMP TABLE IF NOT EXISTS going (RECORD_ID INTEGER PRIMARY KEY, DAY INTEGER);"
        "DELETE FROM going;"
        "INSERT INTO going SELECT own.RECORD_ID, " POSITION_SQL " / %lld FROM records AS own"
        " LEFT JOIN overflows AS o ON o.RECORD_ID = own.RECORD_ID"
        " CROSS JOIN records AS task ON task.RECORD_ID = coalesce(o.TASK_ID, own.RECORD_ID)"
        " WHERE %s",
        (long long)DAY_US, condition);
    return sql_run_built(db, sql, parameters, error);
}

static void append_ids_are_going(sqlite3_str *sql, const char *key, int scale)
{
    sqlite3_str_appendf(sql,
                        "t.%s BETWEEN (SELECT min(RECORD_ID) FROM going) * %d"
                        " AND (SELECT max(RECORD_ID) FROM going) * %d + %d"
                        " AND t.%s / %d IN (SELECT RECORD_ID FROM going)",
                        key, scale, scale, scale - 1, key, scale);
}

void append_is_going(sqlite3_str *sql, const struct shape *shape)
{
    append_ids_are_going(sql, shape->key->column, shape_ids_per_record(shape));
}

static void append_delete(sqlite3_str *sql, const char *table, const char *key, int scale)
{
    sqlite3_str_appendf(sql, ";DELETE FROM \"%w\" AS t WHERE ", table);
    append_ids_are_going(sql, key, scale);
}

bool going_remove(sqlite3 *db, struct error *error)
{
    sqlite3_str *sql = sqlite3_str_new(db);
    for (size_t i = 0; i < TABLE_COUNT + COUNT_OF(totalled_tables); i++) {
        struct shape shape;
        if (i < TABLE_COUNT)
            shape_of_rows(tables[i], &shape);
        else
            shape_of_totals(totalled_tables[i - TABLE_COUNT], &shape);
        append_delete(sql, shape.physical_name, shape.key->column, shape_ids_per_record(&shape));
    }
    append_delete(sql, HEADERS_TABLE, "RECORD_ID", 1);
    append_delete(sql, "overflows", "RECORD_ID", 1);
    append_delete(sql, "records", "RECORD_ID", 1);
    return sql_run_built(db, sql, NO_PARAMETERS, error);
}
