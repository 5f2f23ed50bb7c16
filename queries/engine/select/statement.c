#include "queries/engine/select/statement.h"

#include "queries/engine/model/remembered.h"
#include "queries/engine/select/plan/plan.h"
#include "queries/engine/select/source_sql.h"
#include "queries/engine/sql/sql_file.h"

enum dimension select_unfilterable(const char *select, const struct selection *selection)
{
    char *names = names_with_bases(select);
    enum dimension dimension = DIMENSION_NONE;
    bool some_can = false;
    struct source source;
    for (size_t position = 0; names && source_next(names, &position, &source);) {
        const enum dimension own = source_unfilterable(&source, selection);
        dimension = dimension ? dimension : own;
        some_can |= !own;
    }
    sqlite3_free(names);
    return some_can && selection->mixes_sources ? DIMENSION_NONE : dimension;
}

size_t select_traces(const char *select, const struct trace *needed[], size_t capacity)
{
    char *names = names_with_bases(select);
    size_t count = 0;
    struct source source;
    for (size_t position = 0; names && source_next(names, &position, &source);) {
        size_t i = 0;
        while (i < count && needed[i] != table_trace(source.table))
            i++;
        if (i == count && count < capacity && table_trace(source.table))
            needed[count++] = table_trace(source.table);
    }
    sqlite3_free(names);
    return count;
}

bool select_names_a_source(const char *select)
{
    char *names = names_with_bases(select);
    struct source source;
    const bool found = names && source_next(names, &(size_t){0}, &source);
    sqlite3_free(names);
    return found;
}

char *select_text(sqlite3 *db, const struct select_request *request, struct error *error)
{
    struct reading *reading = reading_plan(db, request->name, request->select, request->selection,
                                           request->is_for_view ? FOR_A_VIEW : FOR_RUNNING, error);
    if (!reading)
        return NULL;
    const struct outline outline = {reading->result_columns, reading->result_count,
                                    reading->selection.shares_out, reading->mentions.count > 0};
    struct select_request named = *request;
    named.select = reading->select;
    char *finished = request->finish ? request->finish(&named, &outline, error) : NULL;
    char *text = NULL;
    if ((finished || !request->finish) && remember_parts(db, reading, error)) {
        sqlite3_str *sql = sqlite3_str_new(db);
        append_sources(sql, reading);
        sqlite3_str_appendf(sql, "SELECT * FROM (\n%s\n)", finished ? finished : named.select);
        text = sqlite3_str_finish(sql);
        if (!text)
            error_set(error, "out of memory");
    }
    sqlite3_free(finished);
    reading_free(reading);
    return text;
}

sqlite3_stmt *select_prepare_request(sqlite3 *db, const struct select_request *request,
                                     struct error *error)
{
    char *sql = select_text(db, request, error);
    sqlite3_stmt *statement = sql ? sql_prepare(db, sql, NO_PARAMETERS, error) : NULL;
    if (statement)
        selection_bind(statement, request->selection);
    else if (sql)
        error_prefix(error, request->name);
    sqlite3_free(sql);
    return statement;
}

sqlite3_stmt *select_prepare(sqlite3 *db, const char *name, const char *select,
                             const struct selection *selection, struct error *error)
{
    return select_prepare_request(
        db, &(struct select_request){name, select, selection, .is_for_view = false}, error);
}
