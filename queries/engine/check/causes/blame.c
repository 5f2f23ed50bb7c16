#include "queries/engine/check/causes/blame.h"

#include "queries/engine/check/causes/suspects.h"
#include "queries/engine/model/mention_sql.h"

#include <stdlib.h>

// An application is named if it has this share, or is the foremost.
#define LEAST_SHARE_PCT 5

static const char *text_argument(sqlite3_value *value)
{
    const char *text = (const char *)sqlite3_value_text(value);
    return text ? text : "";
}

// suspect_at(qsg, qmgr, structure, queue, second): the index of the finding that the row bears on.
static void suspect_at(sqlite3_context *context, int count, sqlite3_value **arguments)
{
    (void)count;
    const struct suspects *suspects = sqlite3_user_data(context);
    const ptrdiff_t index =
        suspects_find(suspects, text_argument(arguments[0]), text_argument(arguments[1]),
                      text_argument(arguments[2]), text_argument(arguments[3]));
    const int64_t moment = sqlite3_value_int64(arguments[4]) * SECOND_US;
    if (index < 0)
        return;
    const struct window episode = suspects->items[index]->history.worst_episode;
    if (moment >= episode.from - SECOND_US && moment <= episode.to)
        sqlite3_result_int64(context, index);
}

static size_t names_size(const struct blame *blame)
{
    size_t size = 0;
    for (int i = 0; i < blame->count; i++)
        size += strlen(blame->names + size) + 1;
    return size;
}

static bool add_share(struct finding *finding, const char *application, double share_pct)
{
    const int count = finding->blame ? finding->blame->count : 0;
    if (!*application || count == MOST_BLAMED || (count > 0 && share_pct < LEAST_SHARE_PCT))
        return true;
    const size_t used = finding->blame ? names_size(finding->blame) : 0;
    struct blame *blame = realloc(finding->blame, sizeof *blame + used + strlen(application) + 1);
    if (!blame)
        return false;
    finding->blame = blame;
    blame->count = count + 1;
    blame->share_pcts[count] = (float)share_pct;
    memcpy(blame->names + used, application, strlen(application) + 1);
    return true;
}

static const char shares_sql[] =
    "SELECT suspect, application, 100 * amount / sum(amount) OVER (PARTITION BY suspect)\n"
    "FROM (SELECT suspect_at(qsg, qmgr, structure, queue, strftime('%%s', placed)) AS suspect,\n"
    "             application, total(%s\n) AS amount\n"
    "      FROM selected_queues WHERE has_suspect(queue) AND suspect IS NOT NULL\n"
    "      GROUP BY suspect, application HAVING amount > 0)\n"
    "ORDER BY suspect, amount DESC, application";

static bool share_out(const struct check_request *request, const struct rule *rule,
                      const struct blame_measure *measure, struct suspects *suspects,
                      struct error *error)
{
    sqlite3 *db = request->db;
    if (sqlite3_create_function(db, "suspect_at", 5, SQLITE_UTF8, suspects, suspect_at, NULL, NULL))
        return fail_sql(db, error);
    sqlite3_str *amount = sqlite3_str_new(NULL);
    append_over_row(amount, model_source_named("work_figures", strlen("work_figures")), 0,
                    measure->expression);
    char *select = sqlite3_mprintf(shares_sql, text_of(amount));
    text_free(amount);
    bool ok = select || fail_memory(error);
    const struct selection hourly =
        unmerged(request->selection, (struct bucket){GRAIN_MINUTES, 60});
    sqlite3_stmt *rows = ok ? rule_prepare_over(request, rule, select, hourly, NULL, error) : NULL;
    ok = ok && (rows || error->needs_detail);
    while (rows && sql_next(rows, &ok, error))
        ok = add_share(suspects->items[sqlite3_column_int64(rows, 0)], sql_text(rows, 1),
                       sqlite3_column_double(rows, 2)) ||
             fail_memory(error);
    sqlite3_finalize(rows);
    sqlite3_free(select);
    sqlite3_create_function(db, "suspect_at", 5, SQLITE_UTF8, NULL, NULL, NULL, NULL);
    return ok;
}

static bool is_blamed_by(const struct finding *finding, const void *measure)
{
    return finding->measure == measure;
}

bool blame_applications(const struct check_request *request, const struct rule *rule,
                        struct findings *findings, struct error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < rule->measure_count; i++) {
        struct suspects suspects = {0};
        ok =
            suspects_gather(&suspects, request->db, findings, is_blamed_by, &rule->measures[i],
                            error) &&
            (suspects.count == 0 || share_out(request, rule, &rule->measures[i], &suspects, error));
        suspects_free(&suspects, request->db);
    }
    return ok;
}
