#include "cmd/export/report_views.h"

#include "queries/engine/model/mention_sql.h"
#include "queries/engine/report/report.h"
#include "queries/engine/report/views.h"
#include "queries/engine/select/source.h"
#include "queries/engine/sql/token.h"

#include <ctype.h>
#include <stdio.h>
#include <strings.h>

#define SOURCE "selected_queues"

// Each reads the model once. Its figures have to be in portable SQL, over what that source takes
// from WQ.
static const char *const exported_reports[] = {"valid-gets", "cf-gets", "queue-summary"};

struct writing {
    sqlite3_str *sql;
    const struct engine *engine;
    bool is_daily;
};

static const char *view_suffix(const struct writing *writing)
{
    return writing->is_daily ? "_by_day" : "";
}

static void append_column(const struct writing *writing, const struct field *field)
{
    sqlite3_str_appendall(writing->sql, "t.");
    append_name(writing->sql, writing->engine, field->column);
}

// Spark reads an empty queue manager back as NULL, since it is part of a folder's name.
static void append_dimension(const struct writing *writing, enum dimension dimension)
{
    const struct field *field = dimension == DIMENSION_LPAR   ? &header_fields[HEADER_LPAR]
                                : dimension == DIMENSION_QMGR ? &header_fields[HEADER_QMGR]
                                : dimension == DIMENSION_QSG
                                    ? &sharing_group_field
                                    : dimension_field(&wq_table, dimension);
    sqlite3_str_appendall(writing->sql, dimension <= DIMENSION_QMGR ? "coalesce(" : "");
    append_column(writing, field);
    sqlite3_str_appendall(writing->sql, dimension <= DIMENSION_QMGR ? ", '')" : "");
}

static bool is_dimension_name(const char *name)
{
    for (enum dimension dimension = DIMENSION_LPAR; dimension < DIMENSION_COUNT; dimension++)
        if (strcasecmp(name, dimension_names[dimension]) == 0)
            return true;
    return false;
}

static void append_field(const struct writing *writing, const struct field *field)
{
    const char *type = field_is_measure(field) ? writing->engine->measure_type : NULL;
    sqlite3_str_appendall(writing->sql, type ? ",\n  CAST(" : ",\n  ");
    if (field == &row_count_field)
        sqlite3_str_appendall(writing->sql, "1");
    else
        append_column(writing, field);
    if (type)
        sqlite3_str_appendf(writing->sql, " AS %s)", type);
    sqlite3_str_appendall(writing->sql, " AS ");
    append_name(writing->sql, writing->engine, field->column);
}

static void append_fields(const struct writing *writing, const char *names)
{
    append_field(writing, &row_count_field);
    for (size_t i = 0; i < wq_table.field_count; i++) {
        const struct field *field = &wq_table.fields[i];
        if (sql_uses(names, field->column) && !is_dimension_name(field->column))
            append_field(writing, field);
    }
}

// The source with those of its columns that are among the names.
static void append_source_view(const struct writing *writing, const char *names)
{
    sqlite3_str *sql = writing->sql;
    sqlite3_str_appendf(sql, "CREATE OR REPLACE VIEW " SOURCE "%s AS\nSELECT ",
                        view_suffix(writing));
    append_column(writing, &header_fields[HEADER_DATE]);
    sqlite3_str_appendall(sql, writing->is_daily ? " AS period" : " AS covers_from");
    for (enum dimension dimension = DIMENSION_LPAR; dimension <= DIMENSION_STRUCTURE; dimension++) {
        sqlite3_str_appendall(sql, ",\n  ");
        append_dimension(writing, dimension);
        sqlite3_str_appendf(sql, " AS %s", dimension_names[dimension]);
    }
    append_fields(writing, names);
    sqlite3_str_appendall(sql, "\nFROM WQ AS t;\n\n");
}

// Copies the next token in the engine's form, with its layout but no comment, and gives its end.
static const char *translate_token(const struct writing *writing, const char *at)
{
    sqlite3_str *sql = writing->sql;
    const struct token token = token_at(at);
    const char *blanks = token.start;
    while (blanks > at && blanks[-1] != '\n' && isspace((unsigned char)blanks[-1]))
        blanks--;
    sqlite3_str_appendf(sql, "%s%.*s", blanks > at ? "\n" : "", (int)(token.start - blanks),
                        blanks);
    if (*token.start == '"') {
        char name[64];
        append_name(sql, writing->engine,
                    sqlite3_snprintf(sizeof name, name, "%.*s", token.name_length, token.name));
        return token.end;
    }
    if (isdigit((unsigned char)*token.start) && *token.end == '.') {
        const char *end = token_at(token.end + 1).end;
        sqlite3_str_appendf(sql, "CAST(%.*s AS %s)", (int)(end - token.start), token.start,
                            writing->engine->fraction_type);
        return end;
    }
    sqlite3_str_append(sql, token.start, (int)(token.end - token.start));
    sqlite3_str_appendall(sql, token_is(token, SOURCE) ? view_suffix(writing) : "");
    return token.end;
}

// The report behind the definition of the model's source. Free it with sqlite3_free().
static char *select_of(const struct report *report, bool is_daily)
{
    const char *body = report->file.body;
    const struct selection selection = {.by = {is_daily ? GRAIN_DAY : GRAIN_TOTAL, 0}};
    struct mention mention = {.source = next_model_source(&(const char *){body})};
    char *list =
        sqlite3_mprintf("%.*s", (int)(token_outside_brackets(body, "ORDER").start - body), body);
    if (!list)
        return NULL;
    snprintf(mention.name, sizeof mention.name, "%s", mention.source->name);
    mention.read = figures_named(list, mention.source);
    mention_settle(&mention, body, &selection);
    sqlite3_free(list);
    sqlite3_str *sql = sqlite3_str_new(NULL);
    sqlite3_str_appendall(sql, "WITH ");
    append_mention(sql, &mention, &selection);
    sqlite3_str_appendf(sql, "\n%s", body);
    return sqlite3_str_finish(sql);
}

static void append_report_view(const struct writing *writing, const char *name, const char *select)
{
    const char *order = writing->engine->orders_views ? NULL : strstr(select, "\nORDER BY");
    sqlite3_str_appendf(writing->sql, "CREATE OR REPLACE VIEW %z%s AS\n", view_name(name),
                        view_suffix(writing));
    for (const char *at = select; *at && (!order || token_at(at).start < order);)
        at = translate_token(writing, at);
    sqlite3_str_appendall(writing->sql, ";\n\n");
}

static bool append_views(const struct writing *writing, const struct library *library)
{
    char *selects[COUNT_OF(exported_reports)];
    sqlite3_str *used = sqlite3_str_new(NULL);
    bool ok = true;
    for (size_t i = 0; i < COUNT_OF(selects); i++) {
        selects[i] = select_of(library_find(library, exported_reports[i]), writing->is_daily);
        ok = ok && selects[i];
        sqlite3_str_appendf(used, "%z", ok ? sql_names(selects[i]) : NULL);
    }
    append_source_view(writing, text_of(used));
    for (size_t i = 0; i < COUNT_OF(selects); i++) {
        if (ok)
            append_report_view(writing, exported_reports[i], selects[i]);
        sqlite3_free(selects[i]);
    }
    text_free(used);
    return ok;
}

bool append_report_views(sqlite3_str *sql, const struct engine *engine, struct error *error)
{
    struct library library = {0};
    bool ok = true;
    for (const struct embedded *file = queries_reports.files; ok && file->name; file++)
        for (size_t i = 0; i < COUNT_OF(exported_reports); i++)
            if (strcmp(file->name, exported_reports[i]) == 0)
                ok = library_add(&library, file->name, file->text, error);
    for (int is_daily = 0; ok && is_daily <= 1; is_daily++)
        ok = append_views(&(struct writing){sql, engine, is_daily}, &library) || fail_memory(error);
    library_free(&library);
    return ok;
}
