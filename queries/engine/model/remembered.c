#include "queries/engine/model/remembered.h"

#include "queries/engine/memo/memo.h"
#include "queries/engine/model/mention_sql.h"
#include "queries/engine/select/plan/probe.h"
#include "queries/engine/select/scan_rows.h"
#include "queries/engine/select/source_sql.h"
#include "queries/engine/sql/token.h"

#include <stdlib.h>

#define OF_THE_BUCKET "period report_period selected_from period_step"

struct part_in_hand {
    sqlite3 *db;
    const struct reading *reading;
    struct mention *mention;
    size_t part;
    struct source_use use; // With nothing read.
    const struct figure *figures[MEMO_MAX_COLUMNS];
};

static char *expression_of(const struct part_in_hand *own, const struct figure *figure)
{
    sqlite3_str *sql = sqlite3_str_new(NULL);
    append_figure(sql, own->mention, own->part, figure, &own->reading->selection);
    char *text = sqlite3_str_finish(sql);
    // So that a figure which only renames another shares its column.
    const char *end = text && *text == '(' ? token_outside_brackets(text + 1, "").start : NULL;
    if (end && strcmp(end, ")") == 0) {
        memmove(text, text + 1, (size_t)(end - text));
        text[end - text - 1] = '\0';
    }
    return text;
}

static bool names_any(const char *sql, const char *words)
{
    struct token token = token_at(sql);
    while (*token.start && !token_is_any(token, words))
        token = token_at(token.end);
    return *token.start;
}

// The standard column that it is, if that is the same in all of the statement's rows.
static bool is_constant(const struct reading *reading, const char *expression,
                        enum standard_column *column)
{
    *column = strcmp(expression, "period") == 0          ? COLUMN_PERIOD
              : strcmp(expression, "report_period") == 0 ? COLUMN_REPORT_PERIOD
              : strcmp(expression, "period_step") == 0   ? COLUMN_PERIOD_STEP
                                                         : COLUMN_SELECTED_FROM;
    return *column == COLUMN_PERIOD ? reading->selection.by.grain <= GRAIN_TOTAL
           : *column == COLUMN_REPORT_PERIOD
               ? reading->asked->by.grain <= GRAIN_TOTAL
               : *column == COLUMN_PERIOD_STEP || strcmp(expression, "selected_from") == 0;
}

static enum memo_way way_of(const struct mention *mention, const struct figure *figure)
{
    static const enum memo_way ways[ADDING_COUNT] = {
        [ADD_SUM] = MEMO_SUM,       [ADD_MAX] = MEMO_MAX,   [ADD_MIN] = MEMO_MIN,
        [ADD_FIRST] = MEMO_FIRST,   [ADD_LAST] = MEMO_LAST, [ADD_SAME] = MEMO_SAME,
        [ADD_DISTINCT] = MEMO_COUNT};
    if (figure->adds == ADD_KEY)
        return is_grouped_by(mention, figure) ? MEMO_KEY : MEMO_MIN;
    if (figure->adds >= ADD_SAME && !mention_has_one_part(mention))
        return MEMO_KEY;
    return figure->adds == ADD_DISTINCT && figure->kind == FIGURE_LABEL ? MEMO_LIST
                                                                        : ways[figure->adds];
}

// A column's name is its SQL, with the bucket in a comment if it depends on that.
static void add_column(struct memo_request *request, const struct figure *figure, char *expression)
{
    struct part_in_hand *own = request->context;
    const struct selection *selection = &own->reading->selection;
    const bool is_of_bucket = names_any(expression, OF_THE_BUCKET);
    const struct bucket by =
        names_any(expression, "period") ? selection->by : own->reading->asked->by;
    own->figures[request->count] = figure;
    request->columns[request->count++] = (struct memo_column){
        is_of_bucket ? sqlite3_mprintf("%z /* %d %d %lld */", expression, by.grain, by.minutes,
                                       (long long)own->reading->asked->from)
                     : expression,
        way_of(own->mention, figure), .kept = NULL};
}

// It selects the rows' ids, and the columns that are not kept yet.
static sqlite3_str *select_lacking(const struct memo_request *request)
{
    const struct part_in_hand *own = request->context;
    sqlite3_str *select = sqlite3_str_new(NULL);
    sqlite3_str_appendall(select, "SELECT _row");
    for (size_t i = 0; i < request->count; i++)
        sqlite3_str_appendf(select, request->columns[i].kept ? "" : ",\n  (%s)",
                            request->columns[i].name);
    append_part_from(select, own->mention, own->part);
    struct source_use use = own->use;
    mark_named_columns(&use, text_of(select));
    sqlite3_str *sql = sqlite3_str_new(NULL);
    sqlite3_str_appendall(sql, "WITH ");
    append_source(sql, own->reading, &use, true);
    sqlite3_str_appendf(sql, "\n%s",
                        sqlite3_str_errcode(select) ? "OUT OF MEMORY" : text_of(select));
    text_free(select);
    return sql;
}

static sqlite3_stmt *prepare(struct memo_request *request, struct error *error)
{
    const struct part_in_hand *own = request->context;
    sqlite3_stmt *rows = sql_prepare_built(own->db, select_lacking(request), error);
    if (rows)
        selection_bind(rows, &own->reading->selection);
    return rows;
}

// The SQL for the columns so far, and whatever else decides the rows or their names.
static char *key_of(const struct memo_request *request, const struct selection *selection)
{
    sqlite3_str *key = select_lacking(request);
    sqlite3_str_appendf(key, " %d %d %d %d %d", selection->per_qsg, selection->merging,
                        selection->keeps_members, selection->utc, selection->written);
    for (size_t i = 0; i < selection->filter_count; i++)
        sqlite3_str_appendf(key, " %Q", selection->filters[i].pattern);
    for (size_t i = 0; i < selection->fold_count; i++)
        sqlite3_str_appendf(key, ",%Q", selection->folds[i]);
    return sqlite3_str_finish(key);
}

// False if a figure depends on the statement as a whole.
static bool add_needed(struct memo_request *request)
{
    const struct part_in_hand *own = request->context;
    const struct model_source *source = own->mention->source;
    bool can = true;
    bool is_ordered = false;
    for (size_t i = 0; can && i < source->figure_count; i++) {
        if (!own->mention->needed.has[i] || !source->figures[i].sql[own->part])
            continue;
        char *expression = expression_of(own, &source->figures[i]);
        enum standard_column column;
        if (expression && is_constant(own->reading, expression, &column)) {
            sqlite3_free(expression);
            continue;
        }
        can =
            expression && request->count + 1 < MEMO_MAX_COLUMNS &&
            !names_any(expression, "covered_secs gap_secs") &&
            (!names_any(expression, "period") || own->reading->selection.by.grain > GRAIN_TOTAL) &&
            (!names_any(expression, "report_period") ||
             own->reading->asked->by.grain > GRAIN_TOTAL);
        if (can)
            add_column(request, &source->figures[i], expression);
        else
            sqlite3_free(expression);
        can = can && request->columns[request->count - 1].name;
        is_ordered |= source->figures[i].adds == ADD_FIRST || source->figures[i].adds == ADD_LAST;
    }
    if (can && is_ordered)
        request->columns[request->count++] =
            (struct memo_column){sqlite3_mprintf("placed_epoch"), .way = MEMO_TIME};
    return can && (!is_ordered || request->columns[request->count - 1].name);
}

static char *select_grouped(const struct memo_request *request, int number)
{
    const struct part_in_hand *own = request->context;
    const struct model_source *source = own->mention->source;
    sqlite3_str *sql = sqlite3_str_new(NULL);
    size_t place = 0;
    for (const struct figure *at = source->figures; at < source->figures + source->figure_count;
         at++) {
        if (!own->mention->needed.has[at - source->figures] || at->formula)
            continue;
        sqlite3_str_appendall(sql, sqlite3_str_length(sql) ? ", " : "SELECT ");
        enum standard_column column;
        if (place < request->count && own->figures[place] == at) {
            const struct memo_column *kept = &request->columns[place++];
            sqlite3_str_appendf(
                sql, kept->affinity && kept->way == MEMO_KEY ? "CAST(column%d AS %s)" : "column%d",
                (int)place, kept->affinity);
        } else {
            char *expression = expression_of(own, at);
            if (expression && is_constant(own->reading, expression, &column))
                append_bucket_column(sql, own->reading, own->use.source.table, column);
            else
                sqlite3_str_appendall(sql, expression ? expression : "OUT OF MEMORY");
            sqlite3_free(expression);
        }
        sqlite3_str_appendf(sql, " AS %s", at->name);
    }
    sqlite3_str_appendf(sql, "%s FROM smfq_grouped(:memo, %d)",
                        sqlite3_str_length(sql) ? "" : "SELECT 1", number);
    return sqlite3_str_finish(sql);
}

static bool remember_part(struct part_in_hand *own, struct error *error)
{
    const struct selection *selection = &own->reading->selection;
    const struct source_use *use = own->reading->uses;
    while (strcmp(use->source.name, own->mention->source->parts[own->part].base.name) != 0)
        use++;
    own->use = *use;
    memset(own->use.is_read, 0, sizeof own->use.is_read);
    struct memo_request request = {.prepare = prepare, .context = own};
    char *key = key_of(&request, selection);
    const bool can = key && add_needed(&request);
    char *own_key = can ? key_of(&request, selection) : NULL;
    // A window puts the rows in an order of its own.
    request.key = own_key && strstr(own_key, " OVER ") ? own_key : key;
    int number = 0;
    const bool ok = !own_key || memo_group(selection->memo, &request, &number, error);
    sqlite3_free(own_key);
    if (number)
        own->mention->remembered[own->part] = select_grouped(&request, number);
    while (request.count > 0)
        sqlite3_free(request.columns[--request.count].name);
    sqlite3_free(key);
    return ok;
}

// The stored step of the statement that has the mention, or else the whole statement.
static const char *scope_of(const char *select, const struct mention *mention)
{
    const char *scope = select;
    const char *end = select;
    struct token before = token_at(select);
    for (struct token token = before; *token.start; before = token, token = token_at(token.end)) {
        if (token_is(token, mention->name) && token_is(before, "FROM"))
            return token.start < end ? scope : select;
        if (token_is(token, "MATERIALIZED") && token_is(before, "AS")) {
            scope = token_at(token.end).end;
            end = token_outside_brackets(scope, "").start;
        }
    }
    return select;
}

// Whether SQLite will pass over a mention's rows just once, even if it does not store them.
static bool reads_once(const char *select)
{
    uint64_t is_in_from = 2; // A bit for each depth of brackets, below one that marks the end.
    struct token before = token_at(select);
    for (struct token token = before; *token.start && is_in_from > 1;
         before = token, token = token_at(token.end)) {
        const bool opens_select = *token.start == '(' && token_is(token_at(token.end), "SELECT");
        if (token_is(token, "JOIN") || (*token.start == ',' && is_in_from & 1) ||
            (opens_select && !token_is_any(before, "FROM AS MATERIALIZED IN")))
            return false;
        if (*token.start == '(' || *token.start == ')')
            is_in_from = *token.start == '(' ? is_in_from << 1 : is_in_from >> 1;
        else if (token_is_any(token, "FROM SELECT WHERE GROUP WINDOW ORDER LIMIT"))
            is_in_from = is_in_from >> 1 << 1 | token_is(token, "FROM");
    }
    return true;
}

bool remember_parts(sqlite3 *db, struct reading *reading, struct error *error)
{
    if (!reading->selection.memo || reading->selection.is_portable)
        return true;
    bool ok = true;
    for (struct mention *at = reading->mentions.at;
         at < reading->mentions.at + reading->mentions.count; at++) {
        at->is_read_once = reads_once(scope_of(reading->select, at));
        for (size_t part = 0; ok && part < at->source->part_count; part++)
            if (at->parts >> part & 1 && !at->is_empty && !mention_is_of_time_alone(at))
                ok = remember_part(&(struct part_in_hand){db, reading, at, part, .figures = {0}},
                                   error);
    }
    return ok;
}
