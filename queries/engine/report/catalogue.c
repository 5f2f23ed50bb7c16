#include "queries/engine/report/catalogue.h"

#include "queries/engine/check/rulebook.h"
#include "queries/engine/model/choice.h"
#include "queries/engine/report/views.h"
#include "queries/engine/select/source_columns.h"
#include "schema/shape.h"

#include <stdio.h>

struct entry {
    const char *kind, *name, *column, *type, *unit, *ibm_name, *meaning;
};

// After a failure, adding does nothing.
struct catalogue {
    sqlite3_stmt *insert;
    struct error *error;
    bool ok;
};

static void add(struct catalogue *catalogue, struct entry entry)
{
    catalogue->ok = catalogue->ok &&
                    sql_repeat(catalogue->insert,
                               PARAMETERS(value_string(entry.kind), value_string(entry.name),
                                          value_string(entry.column), value_string(entry.type),
                                          value_string(entry.unit), value_string(entry.ibm_name),
                                          value_string(entry.meaning)),
                               NULL, catalogue->error);
}

static void add_table(struct catalogue *catalogue, const struct table *table)
{
    struct shape shape;
    char meaning[256];
    shape_of_rows(table, &shape);
    snprintf(meaning, sizeof meaning, "%s (SMF %s, %s)", table->meaning, table_records(table).text,
             table_trace(table)->name);
    add(catalogue, (struct entry){"table", table->name, .meaning = meaning});
    for (size_t i = 0; i < shape.field_count; i++) {
        const struct field *field = shape.fields[i];
        add(catalogue, (struct entry){"table", table->name, field->column,
                                      field_is_integer(field) ? "INTEGER" : "TEXT", field->unit,
                                      field->ibm_name, field->meaning});
    }
}

// In place of its type, a column has the way in which it adds up.
static void add_source(struct catalogue *catalogue, const struct source *source)
{
    char meaning[256];
    snprintf(meaning, sizeof meaning, source->grain ? "%s" : "The selected rows of %s",
             source->grain ? source->grain : source->table->name);
    add(catalogue, (struct entry){"source", source->name, .meaning = meaning});
    struct source_columns *columns = source_columns_of(source);
    catalogue->ok = catalogue->ok && (columns || fail_memory(catalogue->error));
    for (size_t i = 0; catalogue->ok && i < columns->count; i++) {
        const struct source_column *column = &columns->at[i];
        if (column_is_hidden(column))
            continue;
        add(catalogue,
            (struct entry){"source", source->name, column->name, rollup_name(column->rollup),
                           column->unit, column->field ? column->field->ibm_name : NULL,
                           column->meaning ? column->meaning
                                           : model_common_figure(column->name)->meaning});
    }
    source_columns_free(columns);
}

static const char *unit_name(const struct figure *figure)
{
    const char *name = unit_of(figure->name)->name;
    if (*name || !figure_is_measure(figure))
        return name;
    return figure->adds == ADD_RATIO ? "ratio" : "count";
}

static void add_model_source(struct catalogue *catalogue, sqlite3_stmt *insert,
                             const struct model_source *source)
{
    add(catalogue, (struct entry){"source", source->name, .meaning = source->file.question});
    for (const struct figure *at = source->figures; at < source->figures + source->figure_count;
         at++) {
        if (!figure_is_there(source, at) || at->kind == FIGURE_STEP)
            continue;
        add(catalogue, (struct entry){"source", source->name, at->name, adding_name(at->adds),
                                      unit_name(at), .meaning = at->meaning});
        if (figure_is_offered(at) && (at->adds == ADD_KEY || !at->is_common))
            catalogue->ok =
                catalogue->ok &&
                sql_repeat(
                    insert,
                    PARAMETERS(
                        value_string(at->name),
                        value_string(at->adds == ADD_KEY ? NULL : figure_kind_names[at->kind]),
                        value_string(unit_name(at)), value_string(at->meaning),
                        value_string(source->name), value_string(adding_name(at->adds)),
                        value_string(measure_traces((struct measure){source, at}).text),
                        value_string(figure_attribute(at, "limit"))),
                    NULL, catalogue->error);
    }
}

static void add_model(sqlite3 *db, struct catalogue *catalogue)
{
    catalogue->ok =
        catalogue->ok && sql_run(db,
                                 "CREATE TEMP TABLE figures (name, kind, unit, meaning, source,"
                                 " adds_up, needs, \"limit\")",
                                 NO_PARAMETERS, catalogue->error);
    sqlite3_stmt *insert = catalogue->ok
                               ? sql_prepare(db, "INSERT INTO figures VALUES (?,?,?,?,?,?,?,?)",
                                             NO_PARAMETERS, catalogue->error)
                               : NULL;
    catalogue->ok = insert;
    const struct model_source *source;
    for (size_t i = 0; catalogue->ok && (source = model_source_at(i)); i++)
        add_model_source(catalogue, insert, source);
    sqlite3_finalize(insert);
}

// In these files a comment stands above each table and after each column.
static void add_bookkeeping(struct catalogue *catalogue, const char *script)
{
    char table[32] = "";
    char meaning[128] = "";
    for (const char *at = script; *at; at += strspn(at, "\r\n")) {
        char line[256];
        char column[32];
        char type[16];
        const size_t length = strcspn(at, "\r\n");
        snprintf(line, sizeof line, "%.*s", (int)length, at);
        at += length;
        if (sscanf(line, "CREATE TABLE %31s", table) == 1)
            add(catalogue, (struct entry){"bookkeeping", table, .meaning = meaning});
        else if (sscanf(line, "-- %127[^\n]", meaning) != 1 &&
                 sscanf(line, " %31s %15[A-Z]%*[^-]-- %127[^\n]", column, type, meaning) == 3)
            add(catalogue, (struct entry){"bookkeeping", table, column, type, .meaning = meaning});
    }
}

static void add_report(struct catalogue *catalogue, const char *kind, const char *name,
                       const struct report *report)
{
    add(catalogue, (struct entry){kind, name, .meaning = report->file.question});
    for (size_t i = 0; i < report->column_count; i++)
        add(catalogue, (struct entry){kind, name, report->columns[i].name,
                                      report_words[report->columns[i].role],
                                      .meaning = report->columns[i].meaning});
}

static void add_views(struct catalogue *catalogue)
{
    struct library views = {0};
    catalogue->ok = catalogue->ok && library_add_set(&views, &queries_views, catalogue->error);
    for (size_t i = 0; i < views.count; i++) {
        char *name = view_name(views.reports[i].file.name);
        add_report(catalogue, "view", name, &views.reports[i]);
        sqlite3_free(name);
    }
    library_free(&views);
}

static void add_rule(struct catalogue *catalogue, const struct rule *rule)
{
    char *text =
        sqlite3_mprintf("%s Severity: %s. %s", rule->file.question, rule->severities, rule->advice);
    add(catalogue, (struct entry){"rule", rule->file.name, .meaning = text});
    sqlite3_free(text);
    for (const struct threshold *threshold = rule->thresholds;
         threshold < rule->thresholds + rule->threshold_count; threshold++) {
        const struct value value = threshold->value;
        char *shown = value.type == VALUE_TEXT
                          ? sqlite3_mprintf("%.*s", (int)value.length, value.text)
                          : sqlite3_mprintf("%.15g", value.real);
        text =
            sqlite3_mprintf("%s Default: %z (%s).", threshold->meaning, shown, threshold->source);
        add(catalogue, (struct entry){"rule", rule->file.name, threshold->name, .meaning = text});
        sqlite3_free(text);
    }
}

static void add_rules(struct catalogue *catalogue)
{
    struct rulebook rulebook = {0};
    catalogue->ok = catalogue->ok && rulebook_open(&rulebook, catalogue->error);
    for (size_t i = 0; catalogue->ok && i < rulebook.count; i++)
        add_rule(catalogue, &rulebook.rules[i]);
    rulebook_free(&rulebook);
}

bool catalogue_make(sqlite3 *db, const struct library *reports, struct error *error)
{
    if (!sql_run(db,
                 "CREATE TEMP TABLE catalogue (kind, name COLLATE NOCASE,"
                 " column_name COLLATE NOCASE, type, unit, ibm_name COLLATE NOCASE, meaning)",
                 NO_PARAMETERS, error))
        return false;
    sqlite3_stmt *insert = sql_prepare(
        db, "INSERT INTO catalogue VALUES (?, ?, ?, ?, nullif(?, ''), nullif(?, ''), ?)",
        NO_PARAMETERS, error);
    struct catalogue catalogue = {insert, error, insert != NULL};
    for (size_t i = 0; i < TABLE_COUNT; i++)
        add_table(&catalogue, tables[i]);
    for (size_t i = 0; i < schema_tables.count; i++)
        add_bookkeeping(&catalogue, schema_tables.files[i].text);
    add_views(&catalogue);
    for (size_t i = 0; i < reports->count; i++)
        add_report(&catalogue, "report", reports->reports[i].file.name, &reports->reports[i]);
    add_rules(&catalogue);
    add_model(db, &catalogue);
    for (size_t i = 0; i < SOURCE_COUNT; i++) {
        const struct source source = source_at(i);
        if (!source_is_plain(&source))
            add_source(&catalogue, &source);
    }
    sqlite3_finalize(insert);
    return catalogue.ok;
}
