#include "queries/engine/report/inherit.h"

#include "queries/engine/model/mention.h"
#include "queries/engine/sql/token.h"

#include <stdlib.h>

// An item of the report's outermost SELECT.
struct item {
    struct token name;
    struct token origin; // The figure's name, if the item is only that; else its own.
    bool is_plain;
    const char *end;
};

static struct item item_at(const char *text)
{
    struct item item = {.end = token_outside_brackets(text, ", FROM").start};
    struct token token = token_at(text);
    if (*token_at(token.end).start == '.')
        token = token_at(token_at(token.end).end);
    const struct token next = token_at(token.end);
    item.is_plain = next.start == item.end || token_is(next, "AS");
    for (item.origin = token; token.start < item.end; token = token_at(token.end))
        item.name = token;
    item.origin = item.is_plain ? item.origin : item.name;
    return item;
}

static void find_figure(const char *body, struct token name, struct report_column *column)
{
    const struct model_source *source;
    while (!column->figure && (source = next_model_source(&body))) {
        column->figure = model_figure(source, name.name, (size_t)name.name_length);
        column->source = column->figure ? source : NULL;
    }
}

static struct report_column inherited(const struct report *report, struct item item)
{
    struct report_column column = {0};
    find_figure(report->file.body, item.origin, &column);
    column.is_plain = column.figure && item.is_plain;
    find_figure(report->file.body, item.name, &column);
    if (!column.figure)
        return column;
    const struct figure *figure = column.figure;
    column.meaning = figure->meaning;
    column.role = figure->adds == ADD_KEY || token_is(item.name, "period") ? REPORT_KEY
                  : figure_is_count(figure)                                ? REPORT_COUNT
                                                                           : REPORT_VALUE;
    return column;
}

// A column that the header explains in its own words is the report's own.
static bool add_item(const struct report *report, struct report *made, struct item item)
{
    char *name = sqlite3_mprintf("%.*s", item.name.name_length, item.name.name);
    const struct report_column *declared = name ? report_column(report, name) : NULL;
    struct report_column column = inherited(report, item);
    if (declared && *declared->meaning)
        column = (struct report_column){.meaning = declared->meaning};
    if (declared)
        column.role = declared->role;
    if (!name || (!declared && !column.figure) || report_column(made, name)) {
        sqlite3_free(name);
        return name;
    }
    column.name = column.own_name = name;
    column.meaning = column.meaning ? column.meaning : "";
    made->columns[made->column_count++] = column;
    return true;
}

static bool is_merged_by_header(const struct report *report, const char *name, const char *how)
{
    for (const struct directive *at = report->file.directives; at->word; at++) {
        const struct token first = token_at(at->text);
        const bool is_formula = *token_at(first.end).start == '=';
        if (strcmp(at->word, "merge") == 0 && (!how || token_is(first, how)) &&
            (is_formula ? token_is(first, name) : sql_uses(first.end, name)))
            return true;
    }
    return false;
}

// The column that has a figure of that name, or NULL.
static const struct report_column *column_of(const struct report *report,
                                             const struct report_column *user, struct token name)
{
    const struct figure *figure = model_figure(user->source, name.name, (size_t)name.name_length);
    for (size_t i = 0; figure && i < report->column_count; i++) {
        const struct report_column *column = &report->columns[i];
        if (column->figure == figure && column->is_plain &&
            !is_merged_by_header(report, column->name, "none"))
            return column;
    }
    return NULL;
}

static bool is_summed(const struct figure *figure)
{
    return figure->adds == ADD_SUM || figure_is_count(figure) ||
           strcmp(figure->name, "covered_secs") == 0;
}

// Appends the text with columns for figures. False if the report lacks one, or cannot sum it.
static bool append_in_columns(sqlite3_str *out, const struct report *report,
                              const struct report_column *user, const char *text)
{
    bool is_whole = true;
    for (struct token token = token_at(text); *token.start; token = token_at(token.end)) {
        const struct report_column *column = column_of(report, user, token);
        const bool is_name = token.name && *token.name > '9';
        is_whole &= is_name ? column && (is_summed(column->figure) || column->role == REPORT_KEY)
                            : token.name || strchr("*/+()", *token.start);
        if (column)
            sqlite3_str_appendf(out, " %s", column->name);
        else if (!is_name)
            sqlite3_str_appendf(out, " %.*s", (int)(token.end - token.start), token.start);
    }
    return is_whole;
}

static bool append_merge(sqlite3_str *out, const struct report *report,
                         const struct report_column *column)
{
    const struct figure *figure = column->figure;
    if (is_summed(figure) || figure->adds == ADD_MAX || figure->adds == ADD_MIN ||
        figure->adds == ADD_LAST || figure->adds == ADD_SAME) {
        sqlite3_str_appendf(out, "%s %s", is_summed(figure) ? "sum" : adding_name(figure->adds),
                            column->name);
        return true;
    }
    sqlite3_str_appendf(out, "%s =%s", column->name, figure->adds == ADD_SHARE ? " share of" : "");
    if (figure->adds == ADD_SHARE) {
        const char *within = figure_attribute(figure, "within");
        const bool has_total = append_in_columns(out, report, column, figure->formula);
        sqlite3_str_appendall(out, " in");
        append_in_columns(out, report, column, within ? within : "");
        return has_total && !(within && strstr(within, "any_"));
    }
    if (figure->adds != ADD_RATIO || append_in_columns(out, report, column, figure->formula))
        return figure->adds == ADD_RATIO;
    const char *divisor = token_outside_brackets(figure->formula, "/").end;
    sqlite3_str_reset(out);
    sqlite3_str_appendf(out, "%s = mean by", column->name);
    return !*token_at(token_at(divisor).end).start &&
           append_in_columns(out, report, column, divisor);
}

// As the "merge" lines that would say so.
static bool add_merges(struct report *report)
{
    struct sql_file *file = &report->file;
    struct directive *directives =
        calloc(file->directive_count + report->column_count + 1, sizeof *directives);
    if (!directives)
        return false;
    memcpy(directives, file->directives, file->directive_count * sizeof *directives);
    free(file->directives);
    file->directives = directives;
    for (struct report_column *at = report->columns; at < report->columns + report->column_count;
         at++) {
        if (!at->is_plain || at->role == REPORT_KEY || is_merged_by_header(report, at->name, NULL))
            continue;
        sqlite3_str *text = sqlite3_str_new(NULL);
        const bool merges = append_merge(text, report, at);
        at->merge = sqlite3_str_finish(text);
        if (!at->merge)
            return false;
        if (merges)
            directives[file->directive_count++] = (struct directive){"merge", at->merge};
    }
    return true;
}

bool inherit_columns(struct report *report, struct error *error)
{
    const char *rest = report->file.body;
    if (!model_check(error))
        return false;
    if (!next_model_source(&rest))
        return true;
    const char *list = token_outside_brackets(report->file.body, "SELECT").end;
    size_t capacity = report->column_count + 1;
    for (const char *at = list; *at; at++)
        capacity += *at == ',';
    struct report made = {.columns = calloc(capacity, sizeof *made.columns)};
    if (!made.columns)
        return fail_memory(error);
    bool ok = true;
    for (bool has_more = *list; ok && has_more;) {
        const struct item item = item_at(list);
        ok = !item.name.name || add_item(report, &made, item);
        has_more = *item.end == ',';
        list = item.end + 1;
    }
    for (size_t i = 0; i < report->column_count; i++)
        if (!report_column(&made, report->columns[i].name))
            made.columns[made.column_count++] = report->columns[i];
    free(report->columns);
    report->columns = made.columns;
    report->column_count = made.column_count;
    return (ok && add_merges(report)) || fail_memory(error);
}
