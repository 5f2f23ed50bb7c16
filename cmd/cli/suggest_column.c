#include "cmd/cli/suggest_column.h"

#include "cmd/cli/suggest.h"
#include "parsers/records/tables.h"
#include "queries/engine/sql/token.h"

#include <stdio.h>

enum {
    NAME_SIZE = 128
};

// Candidates do not last, so the best is copied.
struct search {
    struct suggestion suggestion;
    char best[NAME_SIZE];
};

static void consider(struct search *search, const char *name, int length)
{
    char candidate[NAME_SIZE];
    snprintf(candidate, sizeof candidate, "%.*s", length, name);
    if (sqlite3_stricmp(candidate, search->suggestion.typed) != 0)
        suggestion_consider(&search->suggestion, candidate);
    if (search->suggestion.best == candidate)
        search->suggestion.best = memcpy(search->best, candidate, sizeof candidate);
}

static void consider_rows(struct search *search, sqlite3 *db, const char *sql, struct value name)
{
    struct error ignored;
    bool ok = true;
    sqlite3_stmt *names = sql_prepare(db, sql, PARAMETERS(name), &ignored);
    while (sql_next(names, &ok, &ignored))
        consider(search, sql_text(names, 0), NAME_SIZE - 1);
    sqlite3_finalize(names);
}

static void consider_columns(struct search *search, sqlite3 *db, const char *sql)
{
    struct token before = {.start = ""};
    for (struct token token = token_at(sql); *token.start; token = token_at(token.end)) {
        if (token.name && token_is(before, "AS"))
            consider(search, token.name, token.name_length);
        else if (token.name && (token_is(before, "FROM") || token_is(before, "JOIN") ||
                                *before.start == ',' || *before.start == '.'))
            consider_rows(search, db, "SELECT name FROM pragma_table_info(?1)",
                          value_text(token.name, (size_t)token.name_length));
        before = token;
    }
}

// The name after `lead` in the message, without its qualifier; NULL for another message. Newer
// SQLite puts a quoted name in quotes, and goes on after it. The message is cut there.
static const char *missing_name(char *message, const char *lead)
{
    char *name = strstr(message, lead);
    if (!name)
        return NULL;
    name += strlen(lead);
    name += *name == '"';
    name[strcspn(name, "\"")] = '\0';
    const char *dot = strrchr(name, '.');
    return dot ? dot + 1 : name;
}

static const struct table *only_table_with(const char *column)
{
    const struct table *found = NULL;
    for (size_t i = 0; i < TABLE_COUNT; i++) {
        if (!table_field(tables[i], column))
            continue;
        if (found)
            return NULL;
        found = tables[i];
    }
    return found;
}

void suggest_column(sqlite3 *db, const char *sql, struct error *error)
{
    struct error before = *error;
    const char *column = missing_name(before.message, "no such column: ");
    const char *table = missing_name(before.message, "no such table: ");
    const struct table *owner = column ? only_table_with(column) : NULL;
    struct search search = {.suggestion.typed = column ? column : table};
    if (owner) {
        error_hint(error, "%s is a column of %s%s%s", column, owner->name, *before.hint ? "; " : "",
                   before.hint);
        return;
    }
    if (column)
        consider_columns(&search, db, sql);
    else if (table && !table_named(table))
        consider_rows(&search, db, "SELECT name FROM sqlite_master WHERE type IN ('table', 'view')",
                      value_null());
    if (search.suggestion.best)
        error_hint(error, "did you mean %s?%s%s", search.best, *before.hint ? " " : "",
                   before.hint);
}
