#include "schema/database.h"

#include "schema/history/compaction.h"
#include "schema/rollup/dynamic.h"
#include "schema/rollup/rebuild.h"
#include "schema/shape.h"
#include "schema/structure.h"
#include "schema/view_skipping.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

extern const struct embedded_set schema_migrations;

struct identity {
    int64_t application_id, version, objects;
};

// One statement, so that a load that is creating the database is seen wholly or not at all.
static bool identify(sqlite3 *db, struct identity *identity, struct error *error)
{
    bool ok = true;
    sqlite3_stmt *statement =
        sql_prepare(db,
                    "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
                    " FROM pragma_application_id, pragma_user_version",
                    NO_PARAMETERS, error);
    *identity = (struct identity){0};
    if (sql_next(statement, &ok, error))
        *identity = (struct identity){sqlite3_column_int64(statement, 0),
                                      sqlite3_column_int64(statement, 1),
                                      sqlite3_column_int64(statement, 2)};
    sqlite3_finalize(statement);
    return ok;
}

static bool is_blank(struct identity identity)
{
    return identity.application_id == 0 && identity.version == 0 && identity.objects == 0;
}

static bool create_tables(sqlite3 *db, struct error *error)
{
    if (!structure_complete(db, error))
        return false;
    sqlite3_str *sql = sqlite3_str_new(db);
    sqlite3_str_appendf(sql, "PRAGMA application_id = %d; PRAGMA user_version = %d;",
                        APPLICATION_ID, 1 + (int)schema_migrations.count);
    return sql_run_built(db, sql, NO_PARAMETERS, error);
}

// Another load may have done it by the time that this one has the lock.
static bool create(sqlite3 *db, struct identity *identity, struct error *error)
{
    const bool ok =
        sql_run(db, "PRAGMA page_size = 16384; PRAGMA auto_vacuum = INCREMENTAL; BEGIN IMMEDIATE",
                NO_PARAMETERS, error) &&
        identify(db, identity, error) && (!is_blank(*identity) || create_tables(db, error)) &&
        identify(db, identity, error);
    return sql_end(db, ok, error);
}

struct progress {
    void (*say)(const char *message);
    int64_t done, total;
};

// In tenths.
static void show_progress(void *context)
{
    struct progress *progress = context;
    const int64_t before = 10 * progress->done++ / progress->total;
    const int64_t tenths = 10 * progress->done / progress->total;
    char message[64];
    snprintf(message, sizeof message, "upgrading: %d%% done", (int)(10 * tenths));
    if (progress->say && tenths > before && tenths < 10)
        progress->say(message);
}

// Migrations need only change what exists. New tables and totals come from their declarations.
static bool complete(sqlite3 *db, int64_t old_version, void (*say)(const char *message),
                     struct error *error)
{
    struct progress progress = {say, 0, 0};
    const struct block_work compacting = {compact_block, show_progress, &progress};
    const struct block_work totalling = {rebuild_totals, show_progress, &progress};
    return sql_integer(db, "SELECT 2 * count(DISTINCT RECORD_ID / ?1) FROM records",
                       PARAMETERS(value_integer(RECORDS_PER_BLOCK)), &progress.total, error) &&
           structure_complete(db, error) && compaction_begin(db, old_version, error) &&
           each_block(db, "records", &compacting, error) &&
           compaction_end(db, old_version, error) &&
           (old_version != 1 || rebuild_placements(db, error)) &&
           each_block(db, "records", &totalling, error) && dynamic_queues_update(db, 0, error) &&
           (old_version != 2 || !database_has_table(db, "daily_coverage") ||
            sql_run(db, sql_script("format_2_summaries"), NO_PARAMETERS, error)) &&
           sql_run(db, "PRAGMA incremental_vacuum", NO_PARAMETERS, error);
}

bool database_migrate(sqlite3 *db, const struct embedded_set *migrations,
                      void (*say)(const char *message), struct error *error)
{
    struct identity identity = {0};
    bool ok =
        sql_run(db, "BEGIN IMMEDIATE", NO_PARAMETERS, error) && identify(db, &identity, error);
    for (int64_t version = identity.version; ok && version <= (int64_t)migrations->count;
         version++) {
        sqlite3_str *sql = sqlite3_str_new(db);
        sqlite3_str_appendf(sql, "%s\n;PRAGMA user_version = %lld",
                            migrations->files[version - 1].text, (long long)version + 1);
        ok = sql_run_built(db, sql, NO_PARAMETERS, error);
    }
    // Another command may have done it all while this one waited for the lock.
    const bool is_due =
        identity.application_id == APPLICATION_ID && identity.version <= (int64_t)migrations->count;
    return sharing_end_growth(db, ok && (!is_due || complete(db, identity.version, say, error)),
                              error);
}

// A reader of a file that it cannot change works on a copy, which SQLite deletes when it is closed.
static bool move_to_copy(sqlite3 **db, struct error *error)
{
    sqlite3 *copy = NULL;
    sqlite3_backup *backup = sqlite3_open("", &copy) == SQLITE_OK
                                 ? sqlite3_backup_init(copy, "main", *db, "main")
                                 : NULL;
    const bool is_whole = backup && sqlite3_backup_step(backup, -1) == SQLITE_DONE;
    const bool ok =
        (sqlite3_backup_finish(backup) == SQLITE_OK && is_whole) || fail_sql(copy, error);
    sqlite3_close(ok ? *db : copy);
    *db = ok ? copy : *db;
    return ok;
}

static bool upgrade(sqlite3 **db, const char *path, enum access access,
                    void (*say)(const char *message), struct error *error)
{
    char message[FILENAME_MAX + 128];
    views_unskip(*db);
    const bool can_write =
        sql_run(*db, "BEGIN IMMEDIATE; PRAGMA user_version = 0", NO_PARAMETERS, error);
    const int code = sqlite3_errcode(*db);
    sql_end(*db, false, error);
    const bool needs_copy =
        !can_write && access == ACCESS_READ && (code == SQLITE_READONLY || code == SQLITE_CANTOPEN);
    if (!can_write && !needs_copy)
        return false;
    snprintf(message, sizeof message,
             needs_copy ? "%s is of an older format and cannot be written, so a temporary copy is "
                          "being upgraded"
                        : "upgrading %s to the present format; this is done once, and takes about "
                          "three times as long as loading it did",
             path);
    if (say)
        say(message);
    return (!needs_copy || move_to_copy(db, error)) &&
           database_migrate(*db, &schema_migrations, say, error);
}

static bool check_format(sqlite3 *db, const char *path, enum access access, bool *is_old,
                         struct error *error)
{
    const int64_t current = 1 + (int64_t)schema_migrations.count;
    struct identity identity;
    if (!identify(db, &identity, error) && sqlite3_errcode(db) != SQLITE_NOTADB)
        return false;
    const bool is_sqlite = sqlite3_errcode(db) != SQLITE_NOTADB;
    if (is_sqlite && is_blank(identity)) {
        if (access != ACCESS_CREATE)
            return fail(error, "%s: the database is empty; 'smfq load DUMP' fills it", path);
        if (!create(db, &identity, error))
            return false;
    }
    if (identity.application_id != APPLICATION_ID || identity.version < 1) {
        error_set(error, "%s: not an smfq database; it was left untouched", path);
        error_hint(error, "name another file with --db");
        return false;
    }
    if (identity.version > current) {
        error_set(error, "%s: a newer smfq wrote this database (format %lld; this one knows %lld)",
                  path, (long long)identity.version, (long long)current);
        error_hint(error, "upgrade smfq; the database was left untouched");
        return false;
    }
    *is_old = identity.version < current;
    return true;
}

sqlite3 *database_open(const char *path, enum access access, wait_function *wait,
                       void (*say)(const char *message), struct error *error)
{
    struct stat status;
    if (access != ACCESS_CREATE && stat(path, &status) != 0) {
        error_set(error, "%s: %s", path, errno == ENOENT ? "no such database" : strerror(errno));
        error_hint(error, "'smfq load DUMP' creates one; --db or SMFQ_DB names another");
        return NULL;
    }
    sqlite3 *db = sharing_open(path, access, wait, error);
    bool is_old = false;
    if (db && access == ACCESS_READ)
        views_skip(db);
    if (db && check_format(db, path, access, &is_old, error) &&
        (!is_old || upgrade(&db, path, access, say, error)) &&
        sql_run(db,
                "PRAGMA cache_size = -8192; PRAGMA secure_delete = OFF;"
                "PRAGMA journal_size_limit = 0",
                NO_PARAMETERS, error) &&
        // A reader changes nothing, unless it has had to migrate the database.
        ((access != ACCESS_CREATE && !is_old) || !*sqlite3_db_filename(db, "main") ||
         sharing_start(db, wait, error)))
        return db;
    sqlite3_close(db);
    return NULL;
}
