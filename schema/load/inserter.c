#include "schema/load/inserter.h"

#include <assert.h>
#include <stdlib.h>

enum {
    MANY_ROWS = 16,
    SPARE_BYTES = 8,
};

// OR FAIL spares SQLite a statement journal: any failure rolls the whole file back anyway. Columns
// are named, since a migration adds its own at the end.
static sqlite3_stmt *prepare(sqlite3 *db, const char *table, const char *const *names, int width,
                             int rows, struct error *error)
{
    sqlite3_str *sql = sqlite3_str_new(db);
    sqlite3_str_appendf(sql, "INSERT OR FAIL INTO \"%w\" ", table);
    for (int i = 0; i < width; i++)
        sqlite3_str_appendf(sql, "%s\"%w\"", i ? "," : "(", names[i]);
    for (int i = 0; i < width * rows; i++)
        sqlite3_str_appendall(sql, i == 0 ? ") VALUES (?" : i % width ? ",?" : "),(?");
    sqlite3_str_appendall(sql, ")");
    return sql_prepare_built(db, sql, error);
}

bool inserter_open(struct inserter *inserter, sqlite3 *db, const char *table,
                   const char *const *names, int width, struct error *error)
{
    assert(width > 0);
    *inserter = (struct inserter){
        .one_row = prepare(db, table, names, width, 1, error),
        .many_rows = prepare(db, table, names, width, MANY_ROWS, error),
        .width = width,
        .slots = calloc((size_t)width, MANY_ROWS * sizeof *inserter->slots),
    };
    return inserter->one_row && inserter->many_rows && (inserter->slots || fail_memory(error));
}

void inserter_close(struct inserter *inserter)
{
    sqlite3_finalize(inserter->one_row);
    sqlite3_finalize(inserter->many_rows);
    for (int i = 0; inserter->slots && i < MANY_ROWS * inserter->width; i++)
        free(inserter->slots[i].copy);
    free(inserter->slots);
}

static void bind_slot(sqlite3_stmt *statement, int index, const struct slot *slot)
{
    if (slot->is_blob && slot->value.type == VALUE_TEXT)
        sqlite3_bind_blob(statement, index, slot->copy, (int)slot->value.length, SQLITE_STATIC);
    else
        sql_bind(statement, index, slot->value);
}

void inserter_bind_text(struct inserter *inserter, struct value value)
{
    struct slot *slot = &inserter->slots[inserter->position - 1];
    if (value.length >= slot->capacity) {
        char *larger = realloc(slot->copy, value.length + SPARE_BYTES);
        if (!larger) {
            inserter->lacks_memory = true;
            return;
        }
        slot->copy = larger;
        slot->capacity = value.length + SPARE_BYTES;
    }
    slot->value = value_text(memcpy(slot->copy, value.text, value.length), value.length);
    bind_slot(inserter->many_rows, inserter->position, slot);
}

bool inserter_finish(struct inserter *inserter, struct error *error)
{
    if (inserter->lacks_memory)
        return fail_memory(error);
    if (inserter->position < MANY_ROWS * inserter->width)
        return true;
    inserter->position = 0;
    return sql_repeat(inserter->many_rows, NO_PARAMETERS, NULL, error);
}

bool inserter_flush(struct inserter *inserter, struct error *error)
{
    bool ok = true;
    for (int at = 0; ok && at < inserter->position; at += inserter->width) {
        for (int i = 0; i < inserter->width; i++)
            bind_slot(inserter->one_row, i + 1, &inserter->slots[at + i]);
        ok = sql_repeat(inserter->one_row, NO_PARAMETERS, NULL, error);
    }
    inserter->position = 0;
    return ok;
}
