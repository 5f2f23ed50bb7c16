#include "cmd/export/report_views.h"

#include "queries/engine/model/mention_sql.h"
#include "queries/engine/report/report.h"
#include "queries/engine/report/views.h"
#include "queries/engine/select/source.h"
#include "queries/engine/select/source_columns.h"
#include "queries/engine/sql/token.h"

#include <ctype.h>
#include <stdio.h>
#include <strings.h>

#define SOURCE "selected_queues"

// PostgreSQL replaces a view only if its columns keep their types.
#define BIGINT_FIGURES "valid_gets valid_puts messages getting_tasks"

// Each reads the model once. Its figures have to be in portable SQL, over what that source takes
// from WQ.
static const char *const exported_reports[] = {"valid-gets", "cf-gets", "queue-summary"};

struct writing {
    sqlite3_str *sql;
    const struct engine *engine;
    bool is_daily;
};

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
    const char *type = field_is_measure(field) && rollup_is_sum(field->rollup)
                           ? writing->engine->measure_type
                           : NULL;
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
static void append_source(const struct writing *writing, const char *names)
{
    sqlite3_str *sql = writing->sql;
    sqlite3_str_appendall(sql, "WITH " SOURCE " AS (\nSELECT ");
    append_column(writing, &header_fields[HEADER_DATE]);
    sqlite3_str_appendall(sql, writing->is_daily ? " AS period" : " AS covers_from");
    for (enum dimension dimension = DIMENSION_LPAR; dimension <= DIMENSION_STRUCTURE; dimension++) {
        sqlite3_str_appendall(sql, ",\n  ");
        append_dimension(writing, dimension);
        sqlite3_str_appendf(sql, " AS %s", dimension_names[dimension]);
    }
    append_fields(writing, names);
    sqlite3_str_appendall(sql, "\nFROM WQ AS t),\n");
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
    return token.end;
}

static void append_typed_figures(sqlite3_str *sql, const struct mention *mention,
                                 const struct engine *engine)
{
    const char *separator = " AS (\n  SELECT ";
    sqlite3_str_appendf(sql, ",\n%s", mention->source->name);
    for (size_t i = 0; i < mention->source->figure_count; i++) {
        const char *name = mention->source->figures[i].name;
        if (!mention->read.has[i])
            continue;
        const bool is_cast = engine->keeps_view_types && sql_uses(BIGINT_FIGURES, name);
        sqlite3_str_appendf(sql, is_cast ? "%sCAST(%s AS bigint) AS %s" : "%s%s", separator, name,
                            name);
        separator = ", ";
    }
    sqlite3_str_appendf(sql, "\n  FROM %s)", mention->name);
}

// The report behind the definition of the model's source. Free it with sqlite3_free().
static char *select_of(const struct writing *writing, const struct report *report)
{
    const char *body = report->file.body;
    const struct selection selection = {.by = {writing->is_daily ? GRAIN_DAY : GRAIN_TOTAL, 0}};
    struct mention mention = {.source = next_model_source(&(const char *){body})};
    char *list =
        sqlite3_mprintf("%.*s", (int)(token_outside_brackets(body, "ORDER").start - body), body);
    if (!list)
        return NULL;
    snprintf(mention.name, sizeof mention.name, "figures");
    mention.read = figures_named(list, mention.source);
    mention_settle(&mention, body, &selection);
    sqlite3_free(list);
    sqlite3_str *sql = sqlite3_str_new(NULL);
    append_mention(sql, &mention, &selection);
    append_typed_figures(sql, &mention, writing->engine);
    sqlite3_str_appendf(sql, "\n%s", body);
    return sqlite3_str_finish(sql);
}

static bool append_view(const struct writing *writing, const struct report *report)
{
    char *select = select_of(writing, report);
    if (!select)
        return false;
    const char *order = writing->engine->orders_views ? NULL : strstr(select, "\nORDER BY");
    sqlite3_str_appendf(writing->sql, "CREATE OR REPLACE VIEW %z%s AS\n",
                        view_name(report->file.name), writing->is_daily ? "_by_day" : "");
    append_source(writing, select);
    for (const char *at = select; *at && (!order || token_at(at).start < order);)
        at = translate_token(writing, at);
    sqlite3_str_appendall(writing->sql, ";\n\n");
    sqlite3_free(select);
    return true;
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
        for (size_t i = 0; ok && i < COUNT_OF(exported_reports); i++)
            ok = append_view(&(struct writing){sql, engine, is_daily},
                             library_find(&library, exported_reports[i])) ||
                 fail_memory(error);
    library_free(&library);
    return ok;
}
