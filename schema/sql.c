#include "schema/sql.h"

#include "parsers/base/embedded.h"
#include "parsers/base/platform.h"
#include "schema/view_skipping.h"

#include <assert.h>
#include <errno.h>

extern const struct embedded_set schema_sql;

void sql_explain_wait(const char *path, bool is_for_reader, struct error *error)
{
    error_set(error, "%s: gave up waiting for %s", path,
              is_for_reader ? "another program that is reading the database"
                            : "a load, a prune or another program that is changing the database");
    error_hint(error, "run this again later, or allow more time with --wait");
}

// SQLite passes over a $TMPDIR that it cannot use, so it is asked which folder it took.
static void blame_temporary_folder(sqlite3 *db, struct error *error)
{
    char *name = NULL;
    sqlite3_file_control(db, "main", SQLITE_FCNTL_TEMPFILENAME, (void *)&name);
    int length = name ? (int)strlen(name) : 0;
    while (length > 0 && !strchr(platform_separators, name[--length]))
        continue;
    error_set(error, "there is no room for temporary files in %.*s", length, name ? name : "");
    error_hint(error, "make room there, or name another folder in $%s",
               platform_temporary_variable);
    sqlite3_free(name);
}

static void explain_denial(sqlite3 *db, struct error *error)
{
    const int detail = sqlite3_extended_errcode(db);
    const bool needs_recovery = detail == SQLITE_READONLY_ROLLBACK ||
                                detail == SQLITE_IOERR_DELETE || detail == SQLITE_READONLY_RECOVERY;
    error_set(error, "%s",
              needs_recovery ? "a load or prune was killed, and has yet to be rolled back"
                             : sqlite3_errmsg(db));
    error_hint(error, "%s needs write access to the database and to its folder",
               needs_recovery              ? "any smfq command does that, but it"
               : detail == SQLITE_CANTOPEN ? "this"
                                           : "a change");
}

static void explain_cause(sqlite3 *db, struct error *error)
{
    const int code = sqlite3_errcode(db);
    const int cause = platform_errno_of(sqlite3_system_errno(db));
    if (code == SQLITE_READONLY || code == SQLITE_CANTOPEN ||
        (code == SQLITE_IOERR && cause == EACCES)) {
        explain_denial(db, error);
        return;
    }
    if (code == SQLITE_IOERR && cause)
        error_set(error, "%s: %s", sqlite3_errmsg(db), strerror(cause));
    else
        error_set(error, "%s", sqlite3_errmsg(db));
    if (code == SQLITE_FULL || code == SQLITE_IOERR)
        error_hint(error, MAKE_ROOM_HINT);
    else if (code == SQLITE_CORRUPT)
        error_hint(error, "restore a copy of it, or load the dumps into a new database");
}

// A failed write ends the transaction, so it cannot tell what was being written to.
static bool process_only_reads;

void sql_expect_only_reading(bool only_reads)
{
    process_only_reads = only_reads;
}

void sql_explain(sqlite3 *db, struct error *error)
{
    const int code = sqlite3_errcode(db);
    const char *path = sqlite3_db_filename(db, "main");
    const int state = sqlite3_txn_state(db, "main");
    const bool write_failed =
        code == SQLITE_FULL || sqlite3_extended_errcode(db) == SQLITE_IOERR_WRITE;
    if (code == SQLITE_BUSY) {
        sql_explain_wait(path, state == SQLITE_TXN_WRITE, error);
    } else if (write_failed && process_only_reads) {
        blame_temporary_folder(db, error);
    } else {
        explain_cause(db, error);
        if (code != SQLITE_ERROR && path && *path)
            error_prefix(error, path);
    }
}

const char *sql_script(const char *name)
{
    const struct embedded *file = schema_sql.files;
    while (file->name && strcmp(file->name, name) != 0)
        file++;
    assert(file->text);
    return file->text;
}

struct value sql_value(sqlite3_value *value)
{
    switch (sqlite3_value_type(value)) {
    case SQLITE_NULL:
        return value_null();
    case SQLITE_INTEGER:
        return value_integer(sqlite3_value_int64(value));
    case SQLITE_FLOAT:
        return value_real(sqlite3_value_double(value));
    default: {
        const char *text = (const char *)sqlite3_value_text(value);
        return text ? value_text(text, (size_t)sqlite3_value_bytes(value)) : value_string("");
    }
    }
}

// One call on the statement, since each takes the connection's lock and looks for errors. Only one
// thread at a time uses a connection, so the value needs no protection.
struct value sql_column(sqlite3_stmt *statement, int index)
{
    return sql_value(sqlite3_column_value(statement, index));
}

const char *sql_text(sqlite3_stmt *statement, int index)
{
    const char *text = (const char *)sqlite3_column_text(statement, index);
    return text ? text : "";
}

static void bind_all(sqlite3_stmt *statement, struct parameters parameters)
{
    const size_t wanted = (size_t)sqlite3_bind_parameter_count(statement);
    for (size_t i = 0; i < parameters.count && i < wanted; i++)
        sql_bind(statement, (int)i + 1, parameters.values[i]);
}

sqlite3_stmt *sql_prepare(sqlite3 *db, const char *sql, struct parameters parameters,
                          struct error *error)
{
    sqlite3_stmt *statement = NULL;
    if (!sql)
        error_set(error, "out of memory");
    else if (prepare_unskipping(db, sql, &statement, NULL) != SQLITE_OK)
        sql_explain(db, error);
    else
        bind_all(statement, parameters);
    return statement;
}

bool sql_next(sqlite3_stmt *statement, bool *ok, struct error *error)
{
    *ok = *ok && statement;
    const int code = *ok ? sqlite3_step(statement) : SQLITE_DONE;
    if (code != SQLITE_ROW && code != SQLITE_DONE)
        *ok = fail_sql(sqlite3_db_handle(statement), error);
    return code == SQLITE_ROW;
}

bool sql_repeat(sqlite3_stmt *statement, struct parameters parameters, int64_t *result,
                struct error *error)
{
    bool ok = true;
    bind_all(statement, parameters);
    if (sql_next(statement, &ok, error) && result &&
        sqlite3_column_type(statement, 0) != SQLITE_NULL)
        *result = sqlite3_column_int64(statement, 0);
    sqlite3_reset(statement);
    return ok;
}

bool sql_integer(sqlite3 *db, const char *sql, struct parameters parameters, int64_t *result,
                 struct error *error)
{
    sqlite3_stmt *statement = sql_prepare(db, sql, NO_PARAMETERS, error);
    const bool ok = statement && sql_repeat(statement, parameters, result, error);
    sqlite3_finalize(statement);
    return ok;
}

bool sql_run(sqlite3 *db, const char *script, struct parameters parameters, struct error *error)
{
    bool ok = true;
    while (ok && *script) {
        sqlite3_stmt *statement = NULL;
        if (prepare_unskipping(db, script, &statement, &script) != SQLITE_OK)
            return fail_sql(db, error);
        bind_all(statement, parameters);
        while (statement && sql_next(statement, &ok, error))
            continue;
        sqlite3_finalize(statement);
    }
    return ok;
}

sqlite3_stmt *sql_prepare_built(sqlite3 *db, sqlite3_str *sql, struct error *error)
{
    char *text = sqlite3_str_finish(sql);
    sqlite3_stmt *statement = sql_prepare(db, text, NO_PARAMETERS, error);
    sqlite3_free(text);
    return statement;
}

bool sql_run_built(sqlite3 *db, sqlite3_str *script, struct parameters parameters,
                   struct error *error)
{
    char *text = sqlite3_str_finish(script);
    const bool ok = text ? sql_run(db, text, parameters, error) : fail_memory(error);
    sqlite3_free(text);
    return ok;
}

const char *text_of(sqlite3_str *text)
{
    const char *value = sqlite3_str_value(text);
    return value ? value : "";
}

void text_free(sqlite3_str *text)
{
    sqlite3_free(sqlite3_str_finish(text));
}

bool sql_end(sqlite3 *db, bool ok, struct error *error)
{
    if (ok && sql_run(db, "COMMIT", NO_PARAMETERS, error))
        return true;
    // After a failed write SQLite leaves the journal for the next read to play back. Reading now
    // spares a client with no write access from finding it.
    sqlite3_exec(db, "ROLLBACK", NULL, NULL, NULL);
    sqlite3_exec(db, "PRAGMA user_version", NULL, NULL, NULL);
    return false;
}
