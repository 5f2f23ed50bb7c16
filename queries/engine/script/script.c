#include "queries/engine/script/script.h"

#include "parsers/records/tables.h"
#include "queries/engine/db2/scope.h"
#include "queries/engine/db2/translate.h"
#include "queries/engine/script/read_only.h"
#include "queries/engine/script/temp_views.h"
#include "queries/engine/sql/token.h"
#include "schema/view_skipping.h"

#include <stdio.h>

// Once the connection is read-only it is too late. A pragma may ask about any view.
static bool unskip_named_views(sqlite3 *db, const char *text, struct error *error)
{
    bool ok = true;
    bool names_one = sqlite3_strlike("%pragma%", text, 0) == 0;
    sqlite3_stmt *view = sql_prepare(db,
                                     "SELECT name FROM sqlite_master WHERE type = 'view'"
                                     " AND instr(lower(?1), lower(name))",
                                     PARAMETERS(value_string(text)), error);
    while (sql_next(view, &ok, error))
        names_one |= !table_named(sql_text(view, 0));
    sqlite3_finalize(view);
    if (names_one)
        views_unskip(db);
    return ok;
}

bool script_start(struct script *script, char *text, struct error *error)
{
    // As in Db2, "text" is always a name; SQLite would take a misspelt one for a string.
    sqlite3_db_config(script->db, SQLITE_DBCONFIG_DQS_DML, 0, NULL);
    char *end = text + strlen(text);
    if (end > text && end[-1] == '\x1a') // Some file transfers end a text with Ctrl-Z.
        end[-1] = '\0';
    script->text = script->rest = text;
    sqlite3_db_config(script->db, SQLITE_DBCONFIG_MAINDBNAME, "MQSMF");
    return unskip_named_views(script->db, text, error) &&
           (!script->is_db2 || db2_provide(script->db, error)) &&
           create_temp_views(script->db, text, script->is_db2, error) &&
           make_read_only(script->db, &script->stores_read, error);
}

// Gives false, like fail().
static bool locate(const struct script *script, const char *place, struct error *error)
{
    size_t line = 1, column = 1;
    for (const char *at = script->text; at < place; at++) {
        line += *at == '\n';
        column = *at == '\n' ? 1 : column + ((*at & 0xc0) != 0x80);
    }
    char position[64];
    snprintf(position, sizeof position, "line %zu, column %zu", line, column);
    error_prefix(error, position);
    if (script->name)
        error_prefix(error, script->name);
    return false;
}

static bool refuse_change(const struct script *script, struct error *error)
{
    error_set(error, "a query is read-only: it cannot change or create anything");
    return locate(script, script->start, error);
}

// The name in "no such table: MQSMF.NAME", or NULL for another message.
static const char *missing_table(const char *message)
{
    static const char lead[] = "no such table: ";
    if (strncmp(message, lead, strlen(lead)) != 0)
        return NULL;
    const char *dot = strchr(message, '.');
    return dot ? dot + 1 : message + strlen(lead);
}

// Whether the same name, with the same qualifiers, starts at both tokens.
static bool is_same_path(struct token first, struct token second)
{
    for (bool follows_dot = true;; first = token_at(first.end), second = token_at(second.end)) {
        const size_t length = (size_t)(first.end - first.start);
        if (!follows_dot && *first.start != '.')
            return true;
        if (second.end != second.start + length || strncmp(first.start, second.start, length) != 0)
            return false;
        follows_dot = *first.start == '.';
    }
}

// SQLite gives no offset for a missing table, and that of a translation means nothing to the user.
// So names are looked for.
static const char *place_of_failure(const struct script *script, const char *prepared,
                                    const char *table)
{
    int offset = -1;
#if SQLITE_VERSION_NUMBER >= 3038000
    offset = table ? -1 : sqlite3_error_offset(script->db);
#endif
    if (offset >= 0 && prepared == script->start)
        return prepared + offset;
    for (struct token token = token_at(script->start); *token.start; token = token_at(token.end))
        if (table ? token_is(token, table)
                  : offset >= 0 && is_same_path(token_at(prepared + offset), token))
            return token.start;
    return script->start;
}

// Whether a failure without --db2 looks like Db2's syntax.
static bool smells_of_db2(struct token token, const char *message)
{
    static const char *const words[] = {"EXPORT", "SYSDUMMY1", "FIRST", "UR", "WITH", "CURRENT"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if (token_is(token, words[i]))
            return true;
    return strstr(message, "no such function");
}

static void add_hint(const struct script *script, const char *table, struct token token,
                     struct error *error)
{
    const bool is_group_view = table && group_view_table(table, (int)strlen(table));
    if (!script->is_db2 && (is_group_view || smells_of_db2(token, error->message)))
        error_hint(error, "--db2 runs queries that were written for Db2");
    else if (table && table[-1] == '.' && sqlite3_strlike("%: MQSMF.%", error->message, 0) != 0)
        error_hint(error, "the tables take the prefix MQSMF. or none");
    else if (is_group_view)
        error_hint(error,
                   "the database knows no such group; table qsg_membership lists the groups, "
                   "and 'smfq load --qsg-map FILE' names those that the records do not");
    else if (strstr(error->message, "‘") || strstr(error->message, "’") ||
             strstr(error->message, "“"))
        error_hint(error, "SQL needs straight quotes, and a word processor has curled these");
    else if (!table && *token.start == '"' && strstr(error->message, "no such column"))
        error_hint(error, "double quotes make a name; text goes in single quotes");
    else if (!script->name && sqlite3_strlike("%.sql", script->start, 0) == 0)
        error_hint(error, "-f runs the SQL in a file");
    else if (table || strstr(error->message, "no such column"))
        error_hint(error, "'smfq describe' lists the tables and their columns");
}

static bool explain_failure(const struct script *script, const char *prepared, struct error *error)
{
    const char *message = sqlite3_errmsg(script->db);
    const int code = sqlite3_errcode(script->db);
    if (code == SQLITE_AUTH || strncmp(message, "cannot modify", strlen("cannot modify")) == 0)
        return refuse_change(script, error);
    sql_explain(script->db, error);
    const char *table = missing_table(message);
    const char *place = place_of_failure(script, prepared, table);
    add_hint(script, table, token_at(place), error);
    return locate(script, place, error);
}

static bool prepare_translated(struct script *script, struct error *error)
{
    script->rest = script->start;
    char *sql = db2_translate(&script->rest, error);
    if (!sql && !*error->hint)
        add_hint(script, NULL, token_at(script->rest), error);
    if (!sql)
        return locate(script, script->rest, error);
    const bool ok =
        sqlite3_prepare_v2(script->db, sql, -1, &script->statement, NULL) == SQLITE_OK ||
        explain_failure(script, sql, error);
    sqlite3_free(sql);
    return ok;
}

static bool prepare(struct script *script, struct error *error)
{
    if (script->is_db2 && !db2_read_export(&script->rest, &script->export, error))
        return locate(script, script->rest, error);
    script->start = token_at(script->rest).start;
    if (script->is_db2 && db2_is_query(script->start)) {
        if (!prepare_translated(script, error))
            return false;
    } else if (sqlite3_prepare_v2(script->db, script->start, -1, &script->statement,
                                  &script->rest)) {
        return explain_failure(script, script->start, error);
    }
    // The authorizer meets VACUUM only when it runs.
    if (sqlite3_column_count(script->statement) == 0)
        return refuse_change(script, error);
    if (sqlite3_bind_parameter_count(script->statement) == 0)
        return true;
    error_set(error, "the statement has a parameter; write its value in its place");
    return locate(script, script->start, error);
}

bool script_next(struct script *script, bool *ok, struct error *error)
{
    sqlite3_finalize(script->statement);
    script->statement = NULL;
    struct token first = token_at(script->rest);
    while (*first.start == ';')
        first = token_at(first.end);
    script->rest = first.start;
    if (!*ok || !*script->rest)
        return false;
    *ok = prepare(script, error);
    if (!*ok)
        sqlite3_finalize(script->statement);
    return *ok;
}

void script_locate_failure(const struct script *script, struct error *error)
{
    const int code = sqlite3_errcode(script->db);
    if (code == SQLITE_AUTH)
        refuse_change(script, error);
    else if (code == SQLITE_ERROR)
        locate(script, script->start, error);
}
