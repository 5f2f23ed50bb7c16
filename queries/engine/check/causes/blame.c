#include "queries/engine/check/causes/blame.h"

#include "queries/engine/check/causes/suspects.h"
#include "queries/engine/model/mention.h"
#include "queries/engine/model/mention_sql.h"
#include "queries/engine/sql/token.h"
#include "queries/engine/why/explanation.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// An application is named if it has this share, or is the foremost.
#define LEAST_SHARE_PCT 5

enum {
    MOST_EXPLAINED = 10 // Of one rule's findings, since each takes statements of its own.
};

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
    blame->is_of_rise = false;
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

// The measure that some text starts with. Of several, it is one that the rule reads, else the
// usual. Gives how many there are.
static int find_measure(const struct rule *rule, const char *text, struct measure *measure)
{
    const struct token word = token_at(text ? text : "");
    const struct model_source *source;
    int count = 0;
    int best = -1;
    for (size_t i = 0; word.name && (source = model_source_at(i)); i++) {
        const struct figure *figure = model_figure(source, word.name, (size_t)word.name_length);
        if (!figure || !figure_is_measure(figure) || figure->adds == ADD_SHARE ||
            figure->adds == ADD_OBSERVED)
            continue;
        const int score = 2 * (strstr(rule->file.body, source->name) != NULL) +
                          (sql_file_directive(&source->file, "usual") != NULL);
        *measure = score > best ? (struct measure){source, figure} : *measure;
        best = score > best ? score : best;
        count++;
    }
    return count;
}

bool question_of(const struct finding *finding, struct question *question)
{
    const struct rule *rule = finding->rule;
    const char *blamed = finding->measure ? finding->measure->expression : "";
    const char *plot = sql_file_directive(&rule->file, "plot");
    // A rule that plots one of several names its threshold after what they have in common.
    const char *const candidates[] = {
        finding->topic, rule->needs_baseline && !strpbrk(blamed, "+-") ? blamed : "",
        plot && strchr(plot, '|') ? strchr(plot, ' ') : "", plot, blamed};
    struct measure measure = {0};
    int count = 0;
    for (size_t i = 0; i < COUNT_OF(candidates) && count == 0; i++)
        count = find_measure(rule, candidates[i], &measure);
    if (!measure.figure || finding->worst.severity == SEVERITY_SUSPECT)
        return false;
    const struct window episode = finding->history.worst_episode;
    *question = (struct question){.window = {onset_of(episode) / HOUR_US * HOUR_US,
                                             ((episode.to - MINUTE_US) / HOUR_US + 1) * HOUR_US}};
    question->window.to += question->window.to > question->window.from ? 0 : HOUR_US;
    const char *source = measure.source->name;
    const bool is_unique = count == 1 || sql_file_directive(&measure.source->file, "usual");
    snprintf(question->measure, sizeof question->measure, "%.*s%s%s",
             is_unique ? 0 : (int)(strrchr(source, '_') - source), source, is_unique ? "" : ".",
             measure.figure->name);
    for (int i = DIMENSION_QUEUE; i < FINDING_NAME_COUNT; i++) {
        const bool is_implied = *finding->names[DIMENSION_QUEUE] && i != DIMENSION_QUEUE &&
                                i != DIMENSION_APPLICATION && question->filter_count > 0;
        if (*finding->names[i] && !is_implied && measure_has_dimension(measure, dimension_names[i]))
            question->filters[question->filter_count++] =
                (struct filter){(enum dimension)i, finding->names[i]};
    }
    return true;
}

static bool blame_causes(struct finding *finding, const struct explanation *explanation)
{
    const double rise = change_of(&explanation->sides.total);
    const int application = cells_dimension(&explanation->cells, "application");
    struct blame *whole = finding->blame;
    bool ok = true;
    finding->blame = NULL;
    for (size_t i = 0; rise > 0 && i < explanation->causes.count; i++) {
        const struct cause *cause = &explanation->causes.at[i];
        for (const struct cause_name *part = cause->parts; part < cause->parts + cause->part_count;
             part++)
            if (part->dimension == application && change_of(&part->sums) > 0)
                ok &=
                    add_share(finding, part->name, fmin(100, 100 * change_of(&part->sums) / rise));
    }
    if (finding->blame) {
        finding->blame->is_of_rise = true;
        free(whole);
    } else {
        finding->blame = whole;
    }
    return ok;
}

// Where a rule reports a change, the largest user of the queue need not be the one that changed.
static bool blame_the_rise(const struct check_request *request, struct finding *finding,
                           struct error *error)
{
    struct question question;
    if (!finding->blame || finding->blame->share_pcts[0] >= 100 || !question_of(finding, &question))
        return true;
    struct selection selection = {.utc = request->selection->utc,
                                  .written = request->selection->written};
    const enum dimension home = finding_is_shared(finding) ? DIMENSION_QSG : DIMENSION_QMGR;
    memcpy(selection.filters, question.filters, sizeof question.filters);
    selection.filter_count = question.filter_count;
    selection.filters[selection.filter_count++] = (struct filter){home, finding->names[home]};
    const struct window windows[] = {request->baseline, question.window};
    struct explanation *explanation =
        explain(request->db, question.measure, &selection, windows, error);
    const bool ok =
        explanation ? blame_causes(finding, explanation) || fail_memory(error) : error->is_usage;
    explanation_free(explanation);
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
    size_t left = rule->needs_baseline ? MOST_EXPLAINED : 0;
    for (size_t i = findings->count; ok && left > 0 && i-- > 0;)
        if (findings->items[i].rule == rule && left--)
            ok = blame_the_rise(request, &findings->items[i], error);
    return ok;
}
