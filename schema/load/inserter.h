// Puts rows into one stored table: a value for each of its columns in order, then
// inserter_finish(). Rows go to SQLite several to a statement, so the last few are there only after
// inserter_flush().
#pragma once

#include "schema/sql.h"

// What a parameter is bound to. It has a copy of a text, since the caller's lasts only for its row.
struct slot {
    struct value value;
    char *copy;
    uint32_t capacity;
    bool is_blob;
};

struct inserter {
    sqlite3_stmt *one_row, *many_rows;
    int width, position;
    struct slot *slots; // Of many_rows.
    bool lacks_memory;
};

bool inserter_open(struct inserter *inserter, sqlite3 *db, const char *table,
                   const char *const *names, int width, struct error *error);
void inserter_close(struct inserter *inserter);

// Binds the last text that was put.
void inserter_bind_text(struct inserter *inserter, struct value value);

// A parameter keeps its value from one run to the next, and most are the same again.
static inline void inserter_put(struct inserter *inserter, struct value value)
{
    struct value *bound = &inserter->slots[inserter->position++].value;
    if (value.type == VALUE_TEXT) {
        if (bound->type != VALUE_TEXT || bound->length != value.length ||
            (value.length && memcmp(bound->text, value.text, value.length) != 0))
            inserter_bind_text(inserter, value);
    } else if (value.type != bound->type || value.integer != bound->integer) {
        *bound = value;
        sql_bind(inserter->many_rows, inserter->position, value);
    }
}

// For a column whose texts are all to be stored as blobs.
static inline void inserter_put_blob(struct inserter *inserter, struct value bytes)
{
    inserter->slots[inserter->position].is_blob = true;
    inserter_put(inserter, bytes);
}

bool inserter_finish(struct inserter *inserter, struct error *error);
bool inserter_flush(struct inserter *inserter, struct error *error);
