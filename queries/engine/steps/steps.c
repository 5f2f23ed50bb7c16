#include "queries/engine/steps/steps.h"

#include "queries/engine/sql/token.h"
#include "queries/engine/steps/levels.h"
#include "schema/sql.h"

#include <stdlib.h>

static bool has_token(const char *sql, const char *before, const char *name, const char *after)
{
    if (!strstr(sql, name))
        return false;
    struct token last = token_at(sql);
    for (struct token token = token_at(last.end); *token.start; token = token_at(token.end)) {
        if (token_is(token, name) && (!before || token_is_any(last, before)) &&
            (!after || token_is(token_at(token.end), after)))
            return true;
        last = token;
    }
    return false;
}

struct inclusion {
    sqlite3_str *sql;
    const char *statement; // Which may have a table of its own under a step's name.
};

static bool wants(const struct inclusion *inclusion, const char *reader, const char *name)
{
    char opening[80];
    sqlite3_snprintf(sizeof opening, opening, "\n%s AS MATERIALIZED (", name);
    return has_token(reader, "FROM JOIN", name, NULL) &&
           !has_token(inclusion->statement, "WITH RECURSIVE ,", name, "AS") &&
           !strstr(text_of(inclusion->sql), opening);
}

static void open_step(sqlite3_str *sql, const char *name)
{
    sqlite3_str_appendf(sql, "%s\n%s AS MATERIALIZED (\n", sqlite3_str_length(sql) ? "," : "WITH",
                        name);
}

// NOLINTNEXTLINE(misc-no-recursion): a step follows those that it reads.
static void add_steps_of(const struct inclusion *inclusion, const char *reader)
{
    if (wants(inclusion, reader, DAILY_LEVELS)) {
        open_step(inclusion->sql, DAILY_LEVELS);
        append_daily_levels(inclusion->sql);
        sqlite3_str_appendall(inclusion->sql, ")");
    }
    for (const struct embedded *step = queries_steps.files; step->name; step++) {
        if (!wants(inclusion, reader, step->name))
            continue;
        const char *select = token_at(step->text).start;
        add_steps_of(inclusion, select);
        open_step(inclusion->sql, step->name);
        sqlite3_str_appendf(inclusion->sql, "%.*s)", (int)(strrchr(select, ';') - select), select);
    }
}

bool steps_include(struct sql_file *file, struct error *error)
{
    const struct inclusion inclusion = {sqlite3_str_new(NULL), file->body};
    add_steps_of(&inclusion, file->body);
    if (sqlite3_str_length(inclusion.sql) == 0 && !sqlite3_str_errcode(inclusion.sql)) {
        text_free(inclusion.sql);
        return true;
    }
    struct token first = token_at(file->body);
    const bool has_own = token_is(first, "WITH");
    if (has_own && token_is(token_at(first.end), "RECURSIVE"))
        first = token_at(first.end);
    sqlite3_str_appendf(inclusion.sql, has_own ? ",%s" : "\n%s", has_own ? first.end : file->body);
    file->body = file->rewritten = sqlite3_str_finish(inclusion.sql);
    return file->body || fail_memory(error);
}
