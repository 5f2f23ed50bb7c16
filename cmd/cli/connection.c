#include "cmd/cli/connection.h"

#include "cmd/cli/interrupt.h"
#include "cmd/cli/message.h"
#include "parsers/base/platform.h"
#include "parsers/base/span.h"
#include "queries/engine/report/views.h"
#include "queries/engine/select/shortcuts/shortcuts.h"
#include "schema/view_skipping.h"

#include <stdlib.h>

enum {
    PAUSE_MS = 20,
    ATTEMPTS_BEFORE_SAYING = 2000 / PAUSE_MS,
    STEPS_BETWEEN_CHECKS = 10000,
    LEAST_BYTES_FOR_TWO = 4 << 20, // In a smaller database, a second thread costs what it saves.
};

static double seconds_to_wait; // What is left for the whole command.

const char *database_path(const struct arguments *arguments)
{
    const char *path = argument(arguments, "db");
    if (!path)
        path = getenv("SMFQ_DB");
    return path && *path ? path : "smf.db";
}

bool belongs_to_database(const char *path, const char *db_path)
{
    static const char *const suffixes[] = {"", "-journal", "-wal", "-shm"};
    const size_t length = strlen(path);
    for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
        char stem[FILENAME_MAX];
        const int stem_length = (int)length - (int)strlen(suffixes[i]);
        if (stem_length <= 0 || strcmp(path + stem_length, suffixes[i]) != 0)
            continue;
        snprintf(stem, sizeof stem, "%.*s", stem_length, path);
        if (platform_is_same_file(stem, db_path))
            return true;
    }
    return false;
}

int wait_for_turn(void *context, int attempts)
{
    (void)context;
    if (interrupt_is_pending() || seconds_to_wait <= 0)
        return 0;
    if (attempts == ATTEMPTS_BEFORE_SAYING)
        note("waiting for another program that is using the database");
    const double start = platform_seconds();
    sqlite3_sleep(PAUSE_MS);
    seconds_to_wait -= platform_seconds() - start;
    return 1;
}

static int stop_if_interrupted(void *context)
{
    (void)context;
    return interrupt_is_pending();
}

bool limit_waiting(const struct arguments *arguments, struct error *error)
{
    int64_t seconds = INT32_MAX;
    const bool ok = argument_integer(arguments, "wait", 0, INT32_MAX, &seconds, error);
    seconds_to_wait = (double)seconds;
    return ok;
}

static void say_progress(const char *message)
{
    note("%s", message);
}

// With `drafts`, a new database's views are left to be made later.
static sqlite3 *connect_to(const char *path, enum access access, struct view_drafts **drafts,
                           struct error *error)
{
    sqlite3 *db = database_open(path, access, wait_for_turn, say_progress, error);
    // A reader goes on with the views that are there: smfq's own reports do not use them.
    if (db && (!shortcuts_register(db, error) ||
               (!(drafts && (*drafts = views_start_drafting(db))) &&
                !views_refresh(db, warn_once, error) && access == ACCESS_CREATE))) {
        sqlite3_close(db);
        return NULL;
    }
    return db;
}

static sqlite3 *connect_named(const struct arguments *arguments, enum access access,
                              struct view_drafts **drafts, struct error *error)
{
    interrupt_defer();
    sqlite3 *db = connect_to(database_path(arguments), access, drafts, error);
    if (!db)
        return NULL;
    if (access == ACCESS_CREATE && !*sqlite3_db_filename(db, "main"))
        warn("%s is a database in memory: nothing will be kept; --db FILE keeps it",
             database_path(arguments));
    // A load looks for interrupts itself, between batches of records.
    if (access != ACCESS_CREATE)
        sqlite3_progress_handler(db, STEPS_BETWEEN_CHECKS, stop_if_interrupted, NULL);
    sql_expect_only_reading(access == ACCESS_READ);
    return db;
}

sqlite3 *connect_database(const struct arguments *arguments, enum access access,
                          struct error *error)
{
    return connect_named(arguments, access, NULL, error);
}

sqlite3 *connect_to_load(const struct arguments *arguments, struct view_drafts **drafts,
                         struct error *error)
{
    return connect_named(arguments, ACCESS_CREATE, drafts, error);
}

sqlite3 *connect_to_read(const struct arguments *arguments, struct error *error)
{
    sqlite3 *db = connect_database(arguments, ACCESS_READ, error);
    if (!db || sql_run(db, "BEGIN; PRAGMA user_version", NO_PARAMETERS, error))
        return db;
    sqlite3_close(db);
    return NULL;
}

bool connect_second(struct connections *connections, struct error *error)
{
    int64_t size = 0;
    if (!sql_integer(connections->first,
                     "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size",
                     NO_PARAMETERS, &size, error) ||
        (size >= LEAST_BYTES_FOR_TWO &&
         !sharing_open_second(connections->first, &connections->second, error)))
        return false;
    if (!connections->second)
        return true;
    views_skip(connections->second);
    sqlite3_progress_handler(connections->second, STEPS_BETWEEN_CHECKS, stop_if_interrupted, NULL);
    return shortcuts_register(connections->second, error);
}

bool disconnect_both(struct connections connections, bool ok, struct error *error)
{
    sqlite3_close(connections.second);
    ok = connections.first && sql_end(connections.first, ok, error);
    sqlite3_close(connections.first);
    return ok;
}

sqlite3 *connect_blank_database(struct error *error)
{
    return connect_to(":memory:", ACCESS_CREATE, NULL, error);
}

void disconnect_if_interrupted(sqlite3 *db)
{
    if (!interrupt_is_pending())
        return;
    for (sqlite3_stmt *statement; (statement = sqlite3_next_stmt(db, NULL));)
        sqlite3_finalize(statement);
    sqlite3_close(db);
    interrupt_deliver();
}
