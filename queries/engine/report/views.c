#include "queries/engine/report/views.h"

#include "queries/engine/history/derived.h"
#include "queries/engine/report/report.h"
#include "queries/engine/select/source_columns.h"
#include "schema/view_skipping.h"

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

struct refresh {
    sqlite3 *db;
    void (*warn)(const char *message);
    struct error *error;
};

static bool find_standing(sqlite3 *db, const char *name, const char *create, int64_t *standing,
                          struct error *error)
{
    *standing = VIEW_ABSENT;
    return (create || fail_memory(error)) &&
           sql_integer(db, standing_sql, PARAMETERS(value_string(name), value_string(create)),
                       standing, error);
}

// Frees both texts. With no SELECT, the error has already been set.
static bool set_view(const struct refresh *refresh, char *name, char *select)
{
    char *create = name && select ? sqlite3_mprintf(CREATE_SQL, name, select) : NULL;
    int64_t standing = VIEW_ABSENT;
    bool ok = select && find_standing(refresh->db, name, create, &standing, refresh->error);
    if (ok && standing == VIEW_USERS && refresh->warn) {
        char message[256];
        sqlite3_snprintf(sizeof message, message,
                         "your own '%s' is kept, so smfq's view of that name is not made; rename "
                         "yours to have both",
                         name);
        refresh->warn(message);
    } else if (ok && (standing == VIEW_ABSENT || standing == VIEW_OUTDATED)) {
        sqlite3_str *sql = sqlite3_str_new(refresh->db);
        sqlite3_str_appendf(sql, "DROP VIEW IF EXISTS \"%w\"; %s", name, create);
        ok = sql_run_built(refresh->db, sql, NO_PARAMETERS, refresh->error);
    }
    sqlite3_free(create);
    sqlite3_free(name);
    sqlite3_free(select);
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

static bool refresh_all(const struct refresh *refresh)
{
    struct library library = {0};
    bool ok = summaries_complete(refresh->db, add_derived_columns, refresh->error) &&
              library_add_set(&library, &queries_views, refresh->error) &&
              library_add_set(&library, &queries_reports, refresh->error);
    for (const struct report *report = library.reports;
         ok && report < library.reports + library.count; report++)
        ok = set_view(refresh, view_name(report->file.name),
                      marked(report_view(refresh->db, report, refresh->error), refresh->error));
    library_free(&library);
    return ok;
}

static uint64_t hash_files(const struct embedded_set *set, uint64_t hash)
{
    for (const struct embedded *file = set->files; file->name; file++)
        hash = XXH3_64bits_withSeed(file->text, strlen(file->text), hash);
    return hash;
}

// Changes with the release, with its SQL files, and with the views and tables that the database
// has.
static char *stamp_select(sqlite3 *db)
{
    struct error ignored; // The refresh that follows meets the same trouble.
    bool ok = true;
    uint64_t hash = hash_files(
        &queries_reports,
        hash_files(&queries_views, hash_files(&queries_sources, hash_files(&queries_model, 0))));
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
bool views_refresh(sqlite3 *db, void (*warn)(const char *message), struct error *error)
{
    const struct refresh refresh = {db, warn, error};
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
         refresh_all(&refresh);
    stamp = ok ? stamp_select(db) : NULL;
    ok = ok && (stamp || fail_memory(error)) && set_view(&refresh, view_name(STAMP_VIEW), stamp);
    return is_nested ? ok : sql_end(db, ok, error);
}
