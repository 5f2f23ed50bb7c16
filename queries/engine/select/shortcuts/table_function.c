// SQLite's virtual table around a `struct table_function`.
#include "queries/engine/select/shortcuts/functions.h"

#include <stdlib.h>

struct function_table {
    sqlite3_vtab base;
    const struct table_function *function;
};

struct cursor {
    sqlite3_vtab_cursor base;
    const struct table_function *function;
    bool has_row;
    sqlite3_int64 row_number;
    struct value row[MAX_RESULTS];
    max_align_t state[];
};

// Arguments are hidden columns, after the results.
static int connect_table(sqlite3 *db, void *context, int count, const char *const *arguments,
                         sqlite3_vtab **table, char **message)
{
    (void)count, (void)arguments, (void)message;
    const struct table_function *function = context;
    sqlite3_str *sql = sqlite3_str_new(db);
    for (int i = 0; i < function->result_count + function->argument_count; i++)
        sqlite3_str_appendf(sql, "%scolumn%d%s", i ? "," : "CREATE TABLE x(", i + 1,
                            i < function->result_count ? "" : " HIDDEN");
    sqlite3_str_appendall(sql, ")");
    const int code = sqlite3_declare_vtab(db, text_of(sql));
    text_free(sql);
    struct function_table *own = code == SQLITE_OK ? malloc(sizeof *own) : NULL;
    if (!own)
        return code == SQLITE_OK ? SQLITE_NOMEM : code;
    *own = (struct function_table){.function = function};
    *table = &own->base;
    return sqlite3_vtab_config(db, SQLITE_VTAB_DIRECTONLY);
}

static int disconnect_table(sqlite3_vtab *table)
{
    free(table);
    return SQLITE_OK;
}

// The only plan is the one that has every argument.
static int plan(sqlite3_vtab *table, sqlite3_index_info *info)
{
    const struct table_function *function = ((struct function_table *)table)->function;
    int given = 0;
    for (int i = 0; i < info->nConstraint; i++) {
        const int argument = info->aConstraint[i].iColumn - function->result_count;
        if (argument < 0 || !info->aConstraint[i].usable ||
            info->aConstraint[i].op != SQLITE_INDEX_CONSTRAINT_EQ)
            continue;
        info->aConstraintUsage[i].argvIndex = argument + 1;
        info->aConstraintUsage[i].omit = true;
        given++;
    }
    info->estimatedCost = function->give ? 1e9 : 1;
    info->estimatedRows = function->give ? 100000 : info->estimatedRows;
    return given == function->argument_count ? SQLITE_OK : SQLITE_CONSTRAINT;
}

static int open_cursor(sqlite3_vtab *table, sqlite3_vtab_cursor **base)
{
    const struct table_function *function = ((struct function_table *)table)->function;
    struct cursor *cursor = calloc(1, sizeof *cursor + function->state_size);
    if (!cursor)
        return SQLITE_NOMEM;
    cursor->function = function;
    *base = &cursor->base;
    return SQLITE_OK;
}

static int close_cursor(sqlite3_vtab_cursor *base)
{
    struct cursor *cursor = (struct cursor *)base;
    if (cursor->function->finish)
        cursor->function->finish(cursor->state);
    free(cursor);
    return SQLITE_OK;
}

static int next_row(sqlite3_vtab_cursor *base)
{
    struct cursor *cursor = (struct cursor *)base;
    cursor->has_row = cursor->function->next(cursor->state, cursor->row);
    cursor->row_number++;
    return SQLITE_OK;
}

static int first_row(sqlite3_vtab_cursor *base, int plan_number, const char *plan_text, int count,
                     sqlite3_value **arguments)
{
    (void)plan_number, (void)plan_text, (void)count;
    struct cursor *cursor = (struct cursor *)base;
    cursor->row_number = 0;
    return cursor->function->start(cursor->state, arguments) ? next_row(base) : SQLITE_NOMEM;
}

static int is_at_end(sqlite3_vtab_cursor *base)
{
    return !((struct cursor *)base)->has_row;
}

static int give_column(sqlite3_vtab_cursor *base, sqlite3_context *context, int column)
{
    struct cursor *cursor = (struct cursor *)base;
    if (cursor->function->give)
        cursor->function->give(cursor->state, (size_t)column, context);
    else if (column < cursor->function->result_count)
        give_value(context, cursor->row[column]);
    return SQLITE_OK;
}

static int give_row_number(sqlite3_vtab_cursor *base, sqlite3_int64 *number)
{
    *number = ((struct cursor *)base)->row_number;
    return SQLITE_OK;
}

int table_function_register(sqlite3 *db, const struct table_function *function)
{
    static const sqlite3_module module = {
        .xConnect = connect_table,
        .xBestIndex = plan,
        .xDisconnect = disconnect_table,
        .xOpen = open_cursor,
        .xClose = close_cursor,
        .xFilter = first_row,
        .xNext = next_row,
        .xEof = is_at_end,
        .xColumn = give_column,
        .xRowid = give_row_number,
    };
    return sqlite3_create_module(db, function->name, &module, (void *)function);
}
