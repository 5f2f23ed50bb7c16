#include "schema/structure.h"

#include "schema/layout.h"

#include <stdio.h>

static const char coverage_indexes[] =
    "CREATE INDEX IF NOT EXISTS coverage_by_time ON packed_coverage (DATE, TIME);"
    "CREATE INDEX IF NOT EXISTS coverage_by_middle ON packed_coverage (NAMES_ID, BEGAN_US + "
    "ENDED_US);"
    "CREATE INDEX IF NOT EXISTS coverage_of_suspects ON packed_coverage (DATE) WHERE SPAN_US IS "
    "NULL;"
    "CREATE INDEX IF NOT EXISTS coverage_of_long ON packed_coverage (SPAN_US) WHERE " IS_LONG_SQL
    ";";

bool database_has_table(sqlite3 *db, const char *name)
{
    struct error ignored;
    int64_t found = 0;
    return !sql_integer(
               db, "SELECT 1 FROM sqlite_master WHERE type = 'table' AND name = ?1 COLLATE NOCASE",
               PARAMETERS(value_string(name)), &found, &ignored) ||
           found;
}

// A view cannot be renamed, so it is made again from its text.
static bool step_aside(sqlite3 *db, const char *name, sqlite3_stmt *found, struct error *error)
{
    const char *text = sql_text(found, 1);
    sqlite3_str *sql = sqlite3_str_new(db);
    if (strcmp(sql_text(found, 0), "view") == 0) {
        const char *rest = text + strlen("CREATE VIEW ");
        sqlite3_str_appendf(sql, "DROP VIEW \"%w\"; CREATE VIEW \"%w_own\" %s", name, name,
                            rest + strcspn(rest, " (\r\n"));
    } else {
        sqlite3_str_appendf(
            sql,
            "PRAGMA legacy_alter_table = ON; ALTER TABLE \"%w\" RENAME TO \"%w_own\";"
            "PRAGMA legacy_alter_table = OFF",
            name, name);
    }
    sqlite3_reset(found);
    return sql_run_built(db, sql, NO_PARAMETERS, error);
}

// A table is smfq's own if its definition opens with the same column, written in the same way.
static bool opens_alike(const char *stored, const char *wanted)
{
    return strncmp(stored, wanted, strcspn(wanted, ",")) == 0;
}

static bool create_unless_there(sqlite3 *db, const char *statement, size_t length,
                                struct error *error)
{
    const char *word =
        statement + strlen(strncmp(statement, "CREATE UNIQUE ", 14) ? "CREATE " : "CREATE UNIQUE ");
    word += strcspn(word, " ") + 1;
    word += *word == '"';
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(word, " \"\n"), word);
    bool ok = true;
    sqlite3_stmt *found =
        sql_prepare(db, "SELECT type, sql FROM sqlite_master WHERE name = ?1 COLLATE NOCASE",
                    PARAMETERS(value_string(name)), error);
    const bool is_taken = sql_next(found, &ok, error);
    const bool is_there = is_taken && (strcmp(sql_text(found, 0), "index") == 0 ||
                                       opens_alike(sql_text(found, 1), statement));
    ok = ok && (is_there || !is_taken || step_aside(db, name, found, error));
    sqlite3_finalize(found);
    if (!ok || is_there)
        return ok;
    sqlite3_str *sql = sqlite3_str_new(db);
    sqlite3_str_append(sql, statement, (int)length);
    return sql_run_built(db, sql, NO_PARAMETERS, error);
}

// Each statement of the script starts a line.
static bool create_each(sqlite3 *db, const char *script, struct error *error)
{
    bool ok = true;
    for (const char *at = strstr(script, "CREATE "); ok && at;) {
        const char *next = strstr(at, "\nCREATE ");
        ok = create_unless_there(db, at, next ? (size_t)(next - at) : strlen(at), error);
        at = next ? next + 1 : NULL;
    }
    return ok;
}

static bool fill_traces(sqlite3 *db, struct error *error)
{
    sqlite3_str *sql = sqlite3_str_new(db);
    for (size_t i = 0; i < TABLE_COUNT; i++) {
        const struct trace *trace = table_trace(tables[i]);
        if (table_is_mq(tables[i]))
            sqlite3_str_appendf(sql, "REPLACE INTO table_traces VALUES (%Q, %Q, %d);",
                                tables[i]->name, trace->name, trace->main_table == tables[i]);
    }
    return sql_run_built(db, sql, NO_PARAMETERS, error);
}

bool structure_complete(sqlite3 *db, struct error *error)
{
    struct shape shape;
    sqlite3_str *sql = sqlite3_str_new(db);
    append_create_headers(sql);
    for (size_t i = 0; i < TABLE_COUNT; i++) {
        shape_of_rows(tables[i], &shape);
        append_create_shape(sql, &shape);
    }
    for (size_t i = 0; i < COUNT_OF(totalled_tables); i++) {
        shape_of_totals(totalled_tables[i], &shape);
        append_create_shape(sql, &shape);
    }
    for (size_t i = 0; i < schema_tables.count; i++)
        sqlite3_str_appendall(sql, schema_tables.files[i].text);
    const bool ok = (!sqlite3_str_errcode(sql) || fail_memory(error)) &&
                    create_each(db, text_of(sql), error) &&
                    sql_run(db, coverage_indexes, NO_PARAMETERS, error) && fill_traces(db, error);
    text_free(sql);
    return ok;
}
