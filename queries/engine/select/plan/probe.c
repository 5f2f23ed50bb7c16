#include "queries/engine/select/plan/probe.h"

#include "queries/engine/model/mention_sql.h"
#include "queries/engine/sql/token.h"

#include <stdio.h>

#define PLAIN_PREFIX "stand_in_"

// It stands for a use or a mention.
struct candidate {
    struct source_use *use;
    struct mention *mention;
    char module[64];
    bool is_used;
};

struct probe {
    struct reading *reading;
    size_t count;
    struct candidate candidates[SOURCE_COUNT + MAX_MENTIONS];
};

struct stand_in {
    sqlite3_vtab base;
    struct candidate *candidate;
};

// Dimensions come first, since SQLite tells of only the first 63 columns that a join compares.
static void append_figures(sqlite3_str *sql, const struct model_source *source)
{
    for (int is_key = 1; is_key >= 0; is_key--)
        for (size_t i = 0; i < source->figure_count; i++)
            if ((source->figures[i].adds == ADD_KEY) == is_key &&
                figure_is_there(source, &source->figures[i]))
                sqlite3_str_appendf(sql, "%s,", source->figures[i].name);
}

static void append_columns(sqlite3_str *sql, const struct source_use *use)
{
    struct shape shape;
    shape_of_rows(use->source.table, &shape);
    for (size_t i = 0; i < (use->columns ? use->columns->count : shape.field_count); i++)
        sqlite3_str_appendf(
            sql, "\"%w\"%s,", use->columns ? use->columns->at[i].name : shape.fields[i]->column,
            use->columns && column_is_hidden(&use->columns->at[i]) ? " HIDDEN" : "");
}

static int connect_stand_in(sqlite3 *db, void *context, int count, const char *const *arguments,
                            sqlite3_vtab **table, char **message)
{
    (void)count, (void)arguments, (void)message;
    struct candidate *candidate = context;
    sqlite3_str *sql = sqlite3_str_new(db);
    sqlite3_str_appendall(sql, "CREATE TABLE x(");
    if (candidate->use)
        append_columns(sql, candidate->use);
    else
        append_figures(sql, candidate->mention->source);
    sqlite3_str_appendall(sql, "_ HIDDEN)");
    const int code = sqlite3_declare_vtab(db, text_of(sql));
    text_free(sql);
    struct stand_in *stand_in = code == SQLITE_OK ? sqlite3_malloc(sizeof *stand_in) : NULL;
    if (!stand_in)
        return code == SQLITE_OK ? SQLITE_NOMEM : code;
    *stand_in = (struct stand_in){.candidate = candidate};
    *table = &stand_in->base;
    candidate->is_used = true;
    return SQLITE_OK;
}

// A mention is grouped by just the dimensions that are read of it, those in a USING among them.
static int note_dimensions(sqlite3_vtab *table, sqlite3_index_info *plan)
{
    struct mention *mention = ((struct stand_in *)table)->candidate->mention;
    uint64_t used = plan->colUsed;
    for (size_t i = 0; mention && i < mention->source->figure_count; i++) {
        const struct figure *figure = &mention->source->figures[i];
        if (figure->adds != ADD_KEY || !figure_is_there(mention->source, figure))
            continue;
        mention->read.has[i] |= used & 1;
        used >>= 1;
    }
    return SQLITE_OK;
}

static int disconnect_stand_in(sqlite3_vtab *table)
{
    sqlite3_free(table);
    return SQLITE_OK;
}

// It is never run, so it needs no cursor.
static const sqlite3_module stand_in_module = {
    .xConnect = connect_stand_in,
    .xBestIndex = note_dimensions,
    .xDisconnect = disconnect_stand_in,
};

static void mark_column(struct source_use *use, const char *name)
{
    const size_t position = use->columns ? source_column_position(use->columns, name) : 0;
    if (use->columns && position < use->columns->count)
        use->is_read[position] = true;
}

static int note_read(void *context, int action, const char *table, const char *column,
                     const char *schema, const char *within)
{
    (void)schema, (void)within;
    struct probe *probe = context;
    struct reading *reading = probe->reading;
    if (action != SQLITE_READ)
        return SQLITE_OK;
    for (const struct candidate *at = probe->candidates; at < probe->candidates + probe->count;
         at++) {
        if (sqlite3_stricmp(table, at->module) != 0)
            continue;
        const struct figure *figure =
            at->mention ? model_figure(at->mention->source, column, strlen(column)) : NULL;
        if (figure)
            at->mention->read.has[figure - at->mention->source->figures] = true;
        if (at->use)
            mark_column(at->use, column);
        return SQLITE_OK;
    }
    const unsigned store = reading->asked->needs_proof ? store_bit_of(table) : 0;
    reading->unfiltered_stores |= store;
    if (store && !*reading->unfiltered_table)
        snprintf(reading->unfiltered_table, sizeof reading->unfiltered_table, "%s", table);
    return SQLITE_OK;
}

// SQLite does not report the columns that a join compares by USING or NATURAL.
static void mark_joined_columns(const char *select, struct source_use *use)
{
    bool is_in_using = false;
    for (struct token token = token_at(select); use->columns && *token.start;
         token = token_at(token.end)) {
        for (size_t i = 0; token_is(token, "NATURAL") && i < use->columns->count; i++)
            use->is_read[i] = !column_is_hidden(&use->columns->at[i]);
        char name[64];
        snprintf(name, sizeof name, "%.*s", token.name ? token.name_length : 0,
                 token.name ? token.name : "");
        if (is_in_using)
            mark_column(use, name);
        is_in_using = token_is(token, "USING") || (is_in_using && *token.start != ')');
    }
}

// Any word may be a source's name. Preparing the statement then shows which really are.
static bool add_candidates(sqlite3 *db, const char *select, struct probe *probe, sqlite3_str *sql,
                           struct error *error)
{
    struct reading *reading = probe->reading;
    char *names = sql_names(select);
    bool ok = names;
    struct source source;
    for (size_t position = 0; ok && source_next(names, &position, &source); reading->count++) {
        struct candidate *candidate = &probe->candidates[probe->count++];
        struct source_use *use = candidate->use = &reading->uses[reading->count];
        const bool is_plain = source_is_plain(&source);
        *use = (struct source_use){.source = source,
                                   .columns = is_plain ? NULL : source_columns_of(&source)};
        snprintf(candidate->module, sizeof candidate->module, "%s%s", is_plain ? PLAIN_PREFIX : "",
                 source.name);
        if (is_plain)
            sqlite3_str_appendf(sql, "%s%s AS (SELECT * FROM %s)",
                                sqlite3_str_length(sql) ? ", " : "WITH ", source.name,
                                candidate->module);
        ok = (is_plain || use->columns) &&
             sqlite3_create_module(db, candidate->module, &stand_in_module, candidate) == SQLITE_OK;
    }
    for (size_t i = 0; ok && i < reading->mentions.count; i++) {
        struct candidate *candidate = &probe->candidates[probe->count++];
        candidate->mention = &reading->mentions.at[i];
        snprintf(candidate->module, sizeof candidate->module, "%s", candidate->mention->name);
        ok = sqlite3_create_module(db, candidate->module, &stand_in_module, candidate) == SQLITE_OK;
    }
    sqlite3_free(names);
    return ok || fail_memory(error);
}

static void keep_those_used(sqlite3 *db, const struct probe *probe)
{
    struct reading *reading = probe->reading;
    reading->count = reading->mentions.count = 0;
    for (const struct candidate *at = probe->candidates; at < probe->candidates + probe->count;
         at++) {
        sqlite3_create_module(db, at->module, NULL, NULL);
        if (at->use)
            mark_joined_columns(reading->select, at->use);
        if (at->is_used && at->use)
            reading->uses[reading->count++] = *at->use;
        else if (at->use)
            source_columns_free(at->use->columns);
        else if (at->is_used)
            reading->mentions.at[reading->mentions.count++] = *at->mention;
    }
}

void mark_named_columns(struct source_use *use, const char *sql)
{
    bool is_alias = false;
    for (struct token token = token_at(sql); *token.start; token = token_at(token.end)) {
        char name[64];
        if (token.name && !is_alias && *token_at(token.end).start != '(')
            mark_column(use,
                        sqlite3_snprintf(sizeof name, name, "%.*s", token.name_length, token.name));
        is_alias = token_is(token, "AS");
    }
}

static bool add_base(struct reading *reading, const struct mention *mention, size_t part)
{
    const struct source *base = &mention->source->parts[part].base;
    struct source_use *use = reading->uses;
    while (use < reading->uses + reading->count && strcmp(use->source.name, base->name) != 0)
        use++;
    if (use == reading->uses + reading->count)
        reading->uses[reading->count++] =
            (struct source_use){*base, .columns = source_columns_of(base)};
    sqlite3_str *sql = sqlite3_str_new(NULL);
    append_part(sql, mention, part, &reading->selection);
    mark_named_columns(use, text_of(sql));
    const bool ok = use->columns && !sqlite3_str_errcode(sql);
    text_free(sql);
    return ok;
}

static bool add_bases(struct reading *reading, struct error *error)
{
    for (size_t i = 0; i < reading->mentions.count; i++) {
        struct mention *mention = &reading->mentions.at[i];
        mention_settle(mention, reading->select, &reading->selection);
        for (size_t part = 0; part < mention->source->part_count; part++)
            if (mention->parts >> part & 1 && !add_base(reading, mention, part))
                return fail_memory(error);
    }
    return true;
}

static bool keep_result_columns(sqlite3_stmt *statement, struct reading *reading,
                                struct error *error)
{
    sqlite3_str *names = sqlite3_str_new(NULL);
    reading->result_count = (size_t)sqlite3_column_count(statement);
    for (int i = 0; i < (int)reading->result_count; i++) {
        sqlite3_str_appendf(names, "%s", sqlite3_column_name(statement, i));
        sqlite3_str_appendchar(names, 1, '\0');
    }
    reading->result_columns = sqlite3_str_finish(names);
    return reading->result_columns || fail_memory(error);
}

bool probe_statement(sqlite3 *db, const char *select, struct reading *reading, struct error *error)
{
    struct probe probe = {.reading = reading};
    select = reading->select = mentions_find(select, &reading->mentions, error);
    if (!select)
        return false;
    sqlite3_str *sql = sqlite3_str_new(db);
    bool ok = add_candidates(db, select, &probe, sql, error);
    sqlite3_str_appendf(sql, "%s " SELECTED_TIMES " AS (SELECT 1, 1)",
                        sqlite3_str_length(sql) ? "," : "WITH");
    sqlite3_str_appendf(sql, " SELECT * FROM (\n%s\n)", select);
    if (ok) {
        int takes_quoted_strings;
        sqlite3_db_config(db, SQLITE_DBCONFIG_DQS_DML, -1, &takes_quoted_strings);
        sqlite3_db_config(db, SQLITE_DBCONFIG_DQS_DML, 0, NULL);
        sqlite3_set_authorizer(db, note_read, &probe);
        sqlite3_stmt *statement = sql_prepare(db, sqlite3_str_value(sql), NO_PARAMETERS, error);
        ok = statement && keep_result_columns(statement, reading, error);
        sqlite3_finalize(statement);
        sqlite3_set_authorizer(db, NULL, NULL);
        sqlite3_db_config(db, SQLITE_DBCONFIG_DQS_DML, takes_quoted_strings, NULL);
    }
    text_free(sql);
    keep_those_used(db, &probe);
    return ok && add_bases(reading, error);
}
