// What is wrapped around a report's own SELECT: its options, and its final order.
#include "queries/engine/report/report.h"
#include "queries/engine/report/result_filter.h"
#include "queries/engine/select/buckets.h"
#include "queries/engine/select/statement.h"
#include "queries/engine/sql/token.h"

#include <stdio.h>
#include <strings.h>

struct wrapping {
    const struct report *report;
    const struct selection *selection;
    const struct ordering *ordering;
};

#define EACH_COLUMN(name, outline)                                                              \
    for (const char *(name) = (outline)->columns, *end_ = past_columns(outline); (name) < end_; \
         (name) += strlen(name) + 1)

static const char *past_columns(const struct outline *outline)
{
    const char *name = outline->columns;
    for (size_t i = 0; i < outline->column_count; i++)
        name += strlen(name) + 1;
    return name;
}

static const char *find_column(const struct outline *outline, const char *wanted, size_t length)
{
    EACH_COLUMN (name, outline)
        if (strlen(name) == length && strncasecmp(name, wanted, length) == 0)
            return name;
    return NULL;
}

static bool has_column(const struct outline *outline, const char *name)
{
    return find_column(outline, name, strlen(name));
}

static void hint_at_columns(const struct outline *outline, const char *opening, struct error *error)
{
    sqlite3_str *columns = sqlite3_str_new(NULL);
    EACH_COLUMN (name, outline)
        sqlite3_str_appendf(columns, "%s%s", name == outline->columns ? "" : ", ", name);
    error_hint(error, "%s: %s", opening, text_of(columns));
    text_free(columns);
}

static const char *missing_among(const struct outline *outline, const char *list, size_t *length)
{
    for (; list && *(list += strspn(list, " \t,")); list += *length) {
        *length = strcspn(list, " \t,");
        if (!find_column(outline, list, *length))
            return list;
    }
    return NULL;
}

static bool check_header(const struct report *report, const struct outline *outline,
                         struct error *error)
{
    size_t length = 0;
    const char *missing = missing_among(outline, report->ranked_by, &length);
    for (size_t i = 0; !missing && i < report->column_count; i++)
        missing = missing_among(outline, report->columns[i].name, &length);
    missing = missing ? missing
                      : missing_among(outline, sql_file_directive(&report->file, "show"), &length);
    missing = missing ? missing
                      : missing_among(outline, sql_file_directive(&report->file, "chart"), &length);
    if (!missing)
        return true;
    error_set(error, "%s: its header names a column '%.*s' that its SELECT lacks",
              report->file.name, (int)length, missing);
    hint_at_columns(outline, "the SELECT has", error);
    return false;
}

static bool check_options(const struct wrapping *wrapping, const struct outline *outline,
                          struct error *error)
{
    static const char *const mergings[] = {
        [MERGE_BY_QSG] = "qsg", [MERGE_BY_LPAR] = "lpar", [MERGE_ALL] = "all"};
    const struct selection *selection = wrapping->selection;
    const char *name = wrapping->report->file.name;
    const int finest = selection->reads.grain == GRAIN_DAY ? 24 * 60 : selection->reads.minutes;
    if (selection->by.grain > GRAIN_TOTAL && !has_column(outline, "period"))
        return fail_usage(error, "%s cannot apply --by: it has no period column", name);
    if (finest && (selection->by.grain == GRAIN_INTERVAL || selection->by.minutes % finest != 0))
        return fail_usage(error, "%s cannot apply this --by: it works on whole %ss", name,
                          sql_file_directive(&wrapping->report->file, "reads"));
    if (selection->per_qsg && !report_can_merge(wrapping->report, selection))
        return fail_usage(error, "%s cannot apply --per %s: it does not add up by queue manager",
                          name, mergings[selection->merging]);
    if (selection->fold_count > 0 && !has_column(outline, "queue") && !selection->mixes_sources)
        return fail_usage(error, "%s cannot apply --fold: it has no queue column", name);
    return true;
}

// Numbering the rows keeps the report's own order among equals. The LIMIT -1 stops SQLite from
// dropping that order as pointless.
static char *reordered(char *select, const char *order_by)
{
    return sqlite3_mprintf("SELECT * FROM (SELECT * FROM (\n%z\n) LIMIT -1)\n"
                           "ORDER BY %s, row_number() OVER ()",
                           select, order_by);
}

// Where the terms of a SELECT's own ORDER BY start. NULL if it has none, or has a LIMIT after it.
static const char *final_order(const char *select)
{
    const char *terms = NULL;
    int depth = 0;
    for (struct token token = token_at(select); *token.start; token = token_at(token.end)) {
        depth += (*token.start == '(') - (*token.start == ')');
        if (depth == 0 && token_is(token, "ORDER"))
            terms = token_at(token.end).end;
        else if (depth == 0 && token_is(token, "LIMIT"))
            return NULL;
    }
    return terms;
}

static int column_number(const struct outline *outline, const char *wanted)
{
    int number = 1;
    for (const char *name = outline->columns; strcasecmp(name, wanted) != 0; number++)
        name += strlen(name) + 1;
    return number;
}

// Unless told, numbers go largest first and text from A to Z. Empty cells go last.
static char *order_of(const struct outline *outline, const char *name, const char *sort,
                      struct error *error)
{
    const size_t length = strcspn(sort, ":");
    const char *column = find_column(outline, sort, length);
    const char *direction = sort + length + (sort[length] == ':');
    if (column && !*direction)
        return sqlite3_mprintf("iif(typeof(\"%w\") = 'text', 0, \"%w\") DESC NULLS LAST, \"%w\"",
                               column, column, column);
    if (column && (strcasecmp(direction, "asc") == 0 || strcasecmp(direction, "desc") == 0))
        return sqlite3_mprintf("\"%w\" %s NULLS LAST", column, direction);
    error_set_usage(error, "%s cannot be sorted by '%s'", name, sort);
    hint_at_columns(outline, "--sort takes COLUMN, COLUMN:asc or COLUMN:desc, from", error);
    return NULL;
}

static bool ends_with(const char *text, const char *end)
{
    return strlen(text) >= strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0;
}

static enum report_role role_of(const struct report *report, const char *name)
{
    const struct report_column *column = report_column(report, name);
    return column ? column->role : REPORT_VALUE;
}

static bool is_whole_count(const struct report *report, const char *name)
{
    return role_of(report, name) == REPORT_COUNT && !ends_with(name, "_mb") &&
           !ends_with(name, "_secs");
}

static void append_object(sqlite3_str *sql, const struct report *report,
                          const struct outline *outline)
{
    EACH_COLUMN (name, outline)
        if (role_of(report, name) == REPORT_KEY && strcasecmp(name, "period") != 0)
            sqlite3_str_appendf(sql, ", \"%w\"", name);
}

enum rounding {
    ROUND_EACH,
    ROUND_IN_ONE_PASS,
    ROUND_RUNNING_TOTAL,
};

// Each count is the step in its object's rounded running total, so the buckets add up exactly.
// smfq_whole() gets there in one pass, but needs the rows in order of time.
static char *with_whole_counts(char *select, const struct report *report,
                               const struct outline *outline, enum rounding rounding)
{
    sqlite3_str *sql = sqlite3_str_new(NULL);
    EACH_COLUMN (name, outline) {
        sqlite3_str_appendall(sql, name == outline->columns ? "SELECT " : ",\n  ");
        if (is_whole_count(report, name) && rounding == ROUND_EACH) {
            sqlite3_str_appendf(sql, "round(\"%w\" + %g) AS ", name, ROUNDING_NUDGE);
        } else if (is_whole_count(report, name) && rounding == ROUND_IN_ONE_PASS) {
            sqlite3_str_appendf(sql, "smfq_whole(0, \"%w\"", name);
            append_object(sql, report, outline);
            sqlite3_str_appendall(sql, ") AS ");
        } else if (is_whole_count(report, name)) {
            sqlite3_str_appendf(sql,
                                "round(total(\"%w\") OVER so_far + %g) - round(total(\"%w\") "
                                "OVER so_far - \"%w\" + %g) AS ",
                                name, ROUNDING_NUDGE, name, name, ROUNDING_NUDGE);
        }
        sqlite3_str_appendf(sql, "\"%w\"", name);
    }
    if (rounding !=
        ROUND_RUNNING_TOTAL) { // OFFSET keeps SQLite from moving the function ahead of the sort.
        sqlite3_str_appendf(sql, "\nFROM (SELECT * FROM (\n%z\n) LIMIT -1 OFFSET 0)", select);
        return sqlite3_str_finish(sql);
    }
    sqlite3_str_appendf(
        sql,
        "\nFROM (SELECT *, row_number() OVER () AS _place FROM (SELECT * FROM (\n%z\n) LIMIT -1))\n"
        "WINDOW so_far AS (PARTITION BY ''",
        select);
    append_object(sql, report, outline);
    sqlite3_str_appendall(sql,
                          " ORDER BY period, _place ROWS UNBOUNDED PRECEDING)\nORDER BY _place");
    return sqlite3_str_finish(sql);
}

// The sources have put each LPAR's name in the place of its queue managers'.
static char *with_lpar(char *select, const struct outline *outline, bool keeps_members)
{
    sqlite3_str *sql = sqlite3_str_new(NULL);
    EACH_COLUMN (name, outline) {
        sqlite3_str_appendall(sql, name == outline->columns ? "SELECT " : ", ");
        if (strcasecmp(name, "qsg") == 0 && !has_column(outline, "lpar"))
            sqlite3_str_appendall(sql, "qmgr AS lpar, ");
        sqlite3_str_appendf(sql, "%s\"%w\"",
                            strcasecmp(name, "qmgr") == 0 && !keeps_members ? "'' AS " : "", name);
    }
    sqlite3_str_appendf(sql, " FROM (\n%z\n)", select);
    return sqlite3_str_finish(sql);
}

static char *with_columns(char *select, const struct wrapping *wrapping,
                          const struct outline *outline, struct error *error)
{
    const struct selection *selection = wrapping->selection;
    const bool has_lpar = selection->per_qsg && selection->merging == MERGE_BY_LPAR;
    sqlite3_str *list = sqlite3_str_new(NULL);
    size_t length = 0;
    const char *at = wrapping->ordering->columns;
    for (; *(at += strspn(at, " \t,")); at += length) {
        length = strcspn(at, " \t,");
        const bool is_lpar = has_lpar && length == 4 && strncasecmp(at, "lpar", 4) == 0;
        const char *name = is_lpar ? "lpar" : find_column(outline, at, length);
        if (!name)
            break;
        sqlite3_str_appendf(list, "%s\"%w\"", sqlite3_str_length(list) ? ", " : "", name);
    }
    if (!*at && sqlite3_str_length(list))
        return sqlite3_mprintf("SELECT %z FROM (SELECT * FROM (\n%z\n) LIMIT -1)",
                               sqlite3_str_finish(list), select);
    error_set_usage(error, "%s has no column '%.*s'", wrapping->report->file.name, (int)length, at);
    hint_at_columns(outline, "--columns takes some of", error);
    text_free(list);
    sqlite3_free(select);
    return NULL;
}

// Sources give 64-bit quantities as REAL. Other clients should see whole numbers as integers.
static char *with_integers(char *select, const struct report *report, const struct outline *outline)
{
    sqlite3_str *sql = sqlite3_str_new(NULL);
    EACH_COLUMN (name, outline) {
        sqlite3_str_appendall(sql, name == outline->columns ? "SELECT " : ",\n  ");
        if (role_of(report, name) == REPORT_COUNT || ends_with(name, "_us") ||
            ends_with(name, "_bytes"))
            sqlite3_str_appendf(sql, "iif(%s = CAST(%s AS INTEGER), CAST(%s AS INTEGER), %s) AS ",
                                name, name, name, name);
        sqlite3_str_appendf(sql, "\"%w\"", name);
    }
    sqlite3_str_appendf(sql, "\nFROM (\n%z\n)", select);
    return sqlite3_str_finish(sql);
}

// With time buckets the top rows are picked first, and then put in order of time.
static char *finish(const struct select_request *request, const struct outline *outline,
                    struct error *error)
{
    const struct wrapping *wrapping = request->context;
    const struct report *report = wrapping->report;
    const struct selection *selection = wrapping->selection;
    const struct ordering *ordering = wrapping->ordering;
    if (!check_header(report, outline, error) || !check_options(wrapping, outline, error))
        return NULL;
    char *order_by =
        ordering->sort ? order_of(outline, request->name, ordering->sort, error) : NULL;
    if (ordering->sort && !order_by)
        return NULL;
    const bool is_by_time = !order_by && selection->by.grain > GRAIN_TOTAL;
    const char *own_order = is_by_time && !ordering->top ? final_order(request->select) : NULL;
    // Where the period can lead the report's own order, that spares a second sort.
    char *select =
        own_order ? sqlite3_mprintf("%.*s %d,%s", (int)(own_order - request->select),
                                    request->select, column_number(outline, "period"), own_order)
                  : sqlite3_mprintf("%s", request->select);
    // Another count may be of something that has fractions.
    if (outline->shares_out && (outline->reads_model || !selection->needs_proof) &&
        selection->reads.grain == GRAIN_DEFAULT)
        select = with_whole_counts(select, report, outline,
                                   selection->by.grain <= GRAIN_TOTAL ? ROUND_EACH
                                   : own_order && !selection->is_portable && !request->is_for_view
                                       ? ROUND_IN_ONE_PASS
                                       : ROUND_RUNNING_TOTAL);
    if (order_by)
        select = reordered(select, order_by);
    if (ordering->top)
        select =
            sqlite3_mprintf("SELECT * FROM (\n%z\n) LIMIT %lld", select, (long long)ordering->top);
    if (is_by_time && !own_order)
        select = reordered(select, "period");
    if (selection->per_qsg && selection->merging == MERGE_BY_LPAR)
        select = with_lpar(select, outline, selection->keeps_members);
    if (request->is_for_view)
        select = with_integers(select, report, outline);
    sqlite3_free(order_by);
    if (!select)
        error_set(error, "out of memory");
    return select && ordering->columns ? with_columns(select, wrapping, outline, error) : select;
}

// The top tasks are found by their rank alone, and the rest is then worked out for just those.
static bool find_top_tasks(sqlite3 *db, const struct report *report, struct selection *selection,
                           const struct ordering *ordering, char **tasks, struct error *error)
{
    const struct report_column *task = report_column(report, "task_id");
    const struct report_column *rank =
        report->ranked_by ? report_column(report, report->ranked_by) : NULL;
    if (!task || !task->figure || !rank || !rank->figure || report->lowest_is_worst ||
        ordering->sort || !ordering->top || selection->is_portable ||
        !report_says(report, "shortlist", ""))
        return true;
    char select[256];
    snprintf(select, sizeof select,
             "SELECT json_group_array(task_id) FROM (SELECT task_id FROM %s ORDER BY %s DESC, "
             "task_id LIMIT %lld)",
             rank->source->name, rank->figure->name, (long long)ordering->top);
    selection->memo = NULL;
    sqlite3_stmt *row = select_prepare(db, report->file.name, select, selection, error);
    bool ok = true;
    if (sql_next(row, &ok, error))
        ok = (*tasks = sqlite3_mprintf("%s", sql_text(row, 0))) || fail_memory(error);
    sqlite3_finalize(row);
    selection->only.dimension = task->name;
    selection->only.values = *tasks;
    return ok;
}

sqlite3_stmt *report_prepare(sqlite3 *db, const struct report *report,
                             const struct selection *selection, const struct ordering *ordering,
                             struct error *error)
{
    struct selection own = report_selection(report, selection);
    char *tasks = NULL;
    if (!find_top_tasks(db, report, &own, ordering, &tasks, error))
        return NULL;
    const bool filters_result = selection_is_narrowed(&own) && !own.needs_proof &&
                                !select_names_a_source(report->file.body);
    char *select = filters_result ? filtered_result(report, &own)
                                  : with_marked_filters(report->file.body, &own);
    const struct wrapping wrapping = {report, &own, ordering};
    const struct select_request request = {report->file.name, select, &own, false, finish,
                                           &wrapping};
    sqlite3_stmt *statement =
        select || fail_memory(error) ? select_prepare_request(db, &request, error) : NULL;
    sqlite3_free(select);
    sqlite3_free(tasks);
    return statement;
}

char *report_view(sqlite3 *db, const struct report *report, struct error *error)
{
    const struct selection own = report_selection(report, &(struct selection){0});
    const struct wrapping wrapping = {report, &own, &(struct ordering){0}};
    return select_text(db,
                       &(struct select_request){report->file.name, report->file.body, &own, true,
                                                finish, &wrapping},
                       error);
}
