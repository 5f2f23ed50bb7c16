#include "schema/view_skipping.h"

#include <string.h>

// With no compound SELECT allowed, parsing stops at the mark, and with the schema writable SQLite
// goes on to the next view. Where it does not, it reads the schema again for the next statement.
void views_skip(sqlite3 *db)
{
    const int limit = sqlite3_limit(db, SQLITE_LIMIT_COMPOUND_SELECT, 1);
    sqlite3_db_config(db, SQLITE_DBCONFIG_WRITABLE_SCHEMA, 1, NULL);
    sqlite3_exec(db, "SELECT 1 FROM sqlite_master WHERE 0", NULL, NULL, NULL);
    sqlite3_db_config(db, SQLITE_DBCONFIG_WRITABLE_SCHEMA, 0, NULL);
    sqlite3_limit(db, SQLITE_LIMIT_COMPOUND_SELECT, limit);
}

void views_unskip(sqlite3 *db)
{
    sqlite3_exec(db, "PRAGMA writable_schema = RESET", NULL, NULL, NULL);
}

bool view_add_skipped(sqlite3 *db, const char *name, const char *create_sql)
{
    sqlite3_stmt *insert = NULL;
    sqlite3_db_config(db, SQLITE_DBCONFIG_WRITABLE_SCHEMA, 1, NULL);
    const bool ok =
        sqlite3_prepare_v2(db, "INSERT INTO sqlite_master VALUES ('view', ?1, ?1, 0, ?2)", -1,
                           &insert, NULL) == SQLITE_OK &&
        sqlite3_bind_text(insert, 1, name, -1, SQLITE_STATIC) == SQLITE_OK &&
        sqlite3_bind_text(insert, 2, create_sql, -1, SQLITE_STATIC) == SQLITE_OK &&
        sqlite3_step(insert) == SQLITE_DONE;
    sqlite3_finalize(insert);
    sqlite3_db_config(db, SQLITE_DBCONFIG_WRITABLE_SCHEMA, 0, NULL);
    return ok;
}

int prepare_unskipping(sqlite3 *db, const char *sql, sqlite3_stmt **statement, const char **rest)
{
    const int code = sqlite3_prepare_v2(db, sql, -1, statement, rest);
    if (code != SQLITE_ERROR || !strstr(sqlite3_errmsg(db), "no such table"))
        return code;
    views_unskip(db);
    return sqlite3_prepare_v2(db, sql, -1, statement, rest);
}
