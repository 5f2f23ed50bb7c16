#include "queries/engine/report/views.h"

#include "queries/engine/history/derived.h"
#include "queries/engine/jobs/jobs.h"
#include "queries/engine/report/report.h"
#include "queries/engine/select/source_columns.h"
#include "queries/engine/steps/steps.h"
#include "schema/database.h"
#include "schema/structure.h"
#include "schema/view_skipping.h"

#include <pthread.h>
#include <stdlib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#define STAMP_VIEW "views_stamp"

char *view_name(const char *report_name)
{
    char *name = sqlite3_mprintf("%s", report_name);
    for (char *at = name; at && (at = strchr(at, '-'));)
        *at = '_';
    return name;
}

// How smfq tells its own views from a user's. Those of format 1 have no mark.
#define CREATE_SQL "CREATE VIEW \"%w\" AS\n-- Kept up to date by smfq.\n%s"
static const char standing_sql[] =
    "SELECT CASE WHEN sql = ?2 THEN 1"
    " WHEN type = 'view' AND sql GLOB 'CREATE VIEW \"*\" AS' || char(10) || '*' AND (0"
    "  OR substr(sql, length(name) + 19) GLOB '-- Kept up to date by smfq.*'"
    "  OR substr(sql, length(name) + 19) GLOB 'WITH selected_*'"
    "  OR substr(sql, length(name) + 19) GLOB 'WITH every_wtas*'"
    "  OR substr(sql, length(name) + 19) GLOB 'SELECT???t.\"RECORD_ID\" AS*'"
    "  OR name = '" STAMP_VIEW "') THEN 2 ELSE 3 END"
    " FROM sqlite_master WHERE name = ?1 COLLATE NOCASE";

enum standing {
    VIEW_ABSENT,
    VIEW_CURRENT,
    VIEW_OUTDATED,
    VIEW_USERS,
};

struct view_drafts {
    pthread_t thread;
    bool ok;
    size_t count;
    struct draft {
        char *name, *select;
    } * at;
};

struct refresh {
    sqlite3 *db;
    void (*warn)(const char *message);
    struct error *error;
    bool skips_new_views; // Parsing them would add a quarter to a load of 300 MB.
};

static bool find_standing(sqlite3 *db, const char *name, const char *create, int64_t *standing,
                          struct error *error)
{
    *standing = VIEW_ABSENT;
    return (create || fail_memory(error)) &&
           sql_integer(db, standing_sql, PARAMETERS(value_string(name), value_string(create)),
                       standing, error);
}

static bool set_view(const struct refresh *refresh, const char *name, const char *select)
{
    char *create = sqlite3_mprintf(CREATE_SQL, name, select);
    int64_t standing = VIEW_ABSENT;
    bool ok = find_standing(refresh->db, name, create, &standing, refresh->error);
    if (ok && standing == VIEW_USERS && refresh->warn) {
        char message[256];
        sqlite3_snprintf(sizeof message, message,
                         "your own '%s' is kept, so smfq's view of that name is not made; rename "
                         "yours to have both",
                         name);
        refresh->warn(message);
    } else if (ok && standing == VIEW_ABSENT && refresh->skips_new_views) {
        ok = view_add_skipped(refresh->db, name, create) || fail_sql(refresh->db, refresh->error);
    } else if (ok && (standing == VIEW_ABSENT || standing == VIEW_OUTDATED)) {
        sqlite3_str *sql = sqlite3_str_new(refresh->db);
        sqlite3_str_appendf(sql, "DROP VIEW IF EXISTS \"%w\"; %s", name, create);
        ok = sql_run_built(refresh->db, sql, NO_PARAMETERS, refresh->error);
    }
    sqlite3_free(create);
    return ok;
}

// Frees the SELECT, which may be NULL.
static char *marked(char *select, struct error *error)
{
    if (!select || strncmp(select, "WITH ", strlen("WITH ")) != 0)
        return select;
    char *text = sqlite3_mprintf("WITH " SKIPPING_MARK ",\n%s", select + strlen("WITH "));
    sqlite3_free(select);
    return text || fail_memory(error) ? text : NULL;
}

// The helper views are made at once, since reports may read them.
static bool write_drafts(const struct refresh *refresh, struct view_drafts *drafts)
{
    struct error *error = refresh->error;
    struct library library = {0};
    bool ok = library_add_set(&library, &queries_views, error) &&
              library_add_set(&library, &queries_reports, error) &&
              ((drafts->at = calloc(library.count, sizeof *drafts->at)) || fail_memory(error));
    while (ok && drafts->count < library.count) {
        const struct report *report = &library.reports[drafts->count];
        struct draft *draft = &drafts->at[drafts->count++];
        *draft = (struct draft){view_name(report->file.name),
                                marked(report_view(refresh->db, report, error), error)};
        ok = draft->select && (draft->name || fail_memory(error)) &&
             (drafts->count > queries_views.count || set_view(refresh, draft->name, draft->select));
    }
    library_free(&library);
    return ok;
}

static void free_drafts(const struct view_drafts *drafts)
{
    for (size_t i = 0; i < drafts->count; i++) {
        sqlite3_free(drafts->at[i].name);
        sqlite3_free(drafts->at[i].select);
    }
    free(drafts->at);
}

// Some systems' SQLite is so from the start.
static bool is_defensive(sqlite3 *db)
{
    int is_on = 1;
    sqlite3_db_config(db, SQLITE_DBCONFIG_DEFENSIVE, -1, &is_on);
    return is_on;
}

// `ready` may be NULL. It was written for a database that has no summaries.
static bool refresh_all(const struct refresh *refresh, const struct view_drafts *ready)
{
    struct view_drafts own = {0};
    if (!ready || database_has_table(refresh->db, store_name(&coverage_table, STORE_DAILY).text))
        ready = &own;
    bool ok =
        ready != &own || (summaries_complete(refresh->db, add_derived_columns, refresh->error) &&
                          write_drafts(refresh, &own));
    struct refresh setting = *refresh;
    setting.skips_new_views = ready != &own && !is_defensive(refresh->db);
    for (size_t i = 0; ok && i < ready->count; i++)
        ok = set_view(&setting, ready->at[i].name, ready->at[i].select);
    free_drafts(&own);
    return ok;
}

// Changes with the release, with its SQL files, and with the views and tables that the database
// has.
static char *stamp_select(sqlite3 *db)
{
    struct error ignored; // The refresh that follows meets the same trouble.
    bool ok = true;
    const struct embedded_set *const sets[] = {&queries_model, &queries_derived, &queries_steps,
                                               &queries_views, &queries_reports};
    uint64_t hash = 0;
    for (size_t i = 0; i < COUNT_OF(sets); i++)
        for (const struct embedded *file = sets[i]->files; file->name; file++)
            hash = XXH3_64bits_withSeed(file->text, strlen(file->text), hash);
    sqlite3_stmt *views =
        sql_prepare(db,
                    "SELECT iif(type = 'view', sql, name) FROM sqlite_master WHERE name <> ?1"
                    " UNION ALL SELECT user_version FROM pragma_user_version",
                    PARAMETERS(value_string(STAMP_VIEW)), &ignored);
    while (sql_next(views, &ok, &ignored))
        hash = XXH3_64bits_withSeed(sql_text(views, 0), strlen(sql_text(views, 0)), hash);
    sqlite3_finalize(views);
    return sqlite3_mprintf("SELECT %Q AS smfq_version, '%llx' AS hash", SMFQ_VERSION,
                           (unsigned long long)hash);
}

// Writing out every view to compare it would take longer than most reports, hence the stamp.
static bool refresh_if_stale(sqlite3 *db, const struct view_drafts *ready,
                             void (*warn)(const char *message), struct error *error)
{
    const struct refresh refresh = {db, warn, .error = error};
    char *stamp = stamp_select(db);
    char *create = sqlite3_mprintf(CREATE_SQL, STAMP_VIEW, stamp);
    int64_t standing;
    bool ok = find_standing(db, STAMP_VIEW, create, &standing, error);
    sqlite3_free(create);
    sqlite3_free(stamp);
    if (!ok || standing == VIEW_CURRENT)
        return ok;
    views_unskip(db);
    const bool is_nested = !sqlite3_get_autocommit(db);
    ok = (is_nested || sql_run(db, "BEGIN IMMEDIATE", NO_PARAMETERS, error)) &&
         refresh_all(&refresh, ready);
    stamp = ok ? stamp_select(db) : NULL;
    ok = ok && (stamp || fail_memory(error)) && set_view(&refresh, STAMP_VIEW, stamp);
    sqlite3_free(stamp);
    return is_nested ? ok : sql_end(db, ok, error);
}

bool views_refresh(sqlite3 *db, void (*warn)(const char *message), struct error *error)
{
    return refresh_if_stale(db, NULL, warn, error);
}

// If it fails, the views are written again on the command's own connection, which says why.
static void *draft_for_blank_database(void *context)
{
    struct view_drafts *drafts = context;
    struct error ignored;
    sqlite3 *db = database_open(":memory:", ACCESS_CREATE, NULL, NULL, &ignored);
    drafts->ok = db && write_drafts(&(struct refresh){db, .error = &ignored}, drafts);
    sqlite3_close(db);
    return NULL;
}

struct view_drafts *views_start_drafting(sqlite3 *db)
{
    struct error ignored;
    int64_t has_views = 1;
    sql_integer(db, "SELECT count(*) FROM sqlite_master WHERE name = '" STAMP_VIEW "'",
                NO_PARAMETERS, &has_views, &ignored);
    struct view_drafts *drafts = has_views ? NULL : calloc(1, sizeof *drafts);
    if (drafts && start_thread(&drafts->thread, draft_for_blank_database, drafts))
        return drafts;
    free(drafts);
    return NULL;
}

bool views_finish_drafting(sqlite3 *db, struct view_drafts *drafts,
                           void (*warn)(const char *message), struct error *error)
{
    pthread_join(drafts->thread, NULL);
    const bool ok = refresh_if_stale(db, drafts->ok ? drafts : NULL, warn, error);
    free_drafts(drafts);
    free(drafts);
    return ok;
}
