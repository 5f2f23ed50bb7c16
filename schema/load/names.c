#include "schema/load/names.h"

#include <stdlib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum {
    CACHED = 1 << 17,
    TEXT_MAX = 255, // Longer than any name that MQ allows.
};

struct names {
    size_t count;
    sqlite3_stmt *find, *insert;
    struct cached {
        int64_t hash, id;
    } cache[CACHED];
};

struct names *names_open(sqlite3 *db, const struct names_table *table, struct error *error)
{
    struct names *names = calloc(1, sizeof *names);
    if (!names) {
        (void)fail_memory(error);
        return NULL;
    }
    names->count = table->count;
    sqlite3_str *sql = sqlite3_str_new(db);
    sqlite3_str_appendf(sql, "SELECT " NAMES_ID " FROM %s WHERE HASH = ?1", table->name);
    names->find = sql_prepare_built(db, sql, error);
    sql = sqlite3_str_new(db);
    sqlite3_str_appendf(sql, "INSERT OR FAIL INTO %s (", table->name);
    for (size_t i = 0; i < table->count; i++)
        sqlite3_str_appendf(sql, "\"%w\", ", table->fields[i]->column);
    sqlite3_str_appendall(sql, "HASH) VALUES (?");
    for (size_t i = 0; i < table->count; i++)
        sqlite3_str_appendall(sql, ", ?");
    sqlite3_str_appendall(sql, ")");
    names->insert = sql_prepare_built(db, sql, error);
    if (names->find && names->insert)
        return names;
    names_close(names);
    return NULL;
}

// It is stored, so it does not depend on the machine's order of bytes.
int64_t names_hash(const struct value *values, size_t count)
{
    char text[MAX_NAME_FIELDS * (2 + TEXT_MAX)];
    char *out = text;
    for (size_t i = 0; i < count; i++) {
        const uint8_t length = values[i].length < TEXT_MAX ? (uint8_t)values[i].length : TEXT_MAX;
        *out++ = (char)values[i].type;
        *out++ = (char)length;
        if (values[i].type == VALUE_INTEGER)
            out = put_number(out, values[i].integer);
        else if (values[i].type == VALUE_TEXT)
            out = (char *)memmove(out, values[i].text, length) + length;
    }
    return (int64_t)XXH3_64bits(text, (size_t)(out - text));
}

bool names_find(struct names *names, const struct value *values, int64_t *id, struct error *error)
{
    const int64_t hash = names_hash(values, names->count);
    // Each has a pair of places, so two that collide do not keep evicting each other.
    struct cached *cached = &names->cache[(uint64_t)hash % CACHED];
    if (cached->id && cached->hash != hash)
        cached = &names->cache[(uint64_t)hash % CACHED ^ 1];
    *id = cached->hash == hash ? cached->id : 0;
    if (!*id && !sql_repeat(names->find, PARAMETERS(value_integer(hash)), id, error))
        return false;
    if (!*id) {
        sqlite3_bind_int64(names->insert, (int)names->count + 1, hash);
        if (!sql_repeat(names->insert, (struct parameters){values, names->count}, NULL, error))
            return false;
        *id = sqlite3_last_insert_rowid(sqlite3_db_handle(names->insert));
    }
    *cached = (struct cached){hash, *id};
    return true;
}

void names_close(struct names *names)
{
    if (!names)
        return;
    sqlite3_finalize(names->find);
    sqlite3_finalize(names->insert);
    free(names);
}

// An overflow record loses its WTID to its task, but its totals keep their names.
bool names_tidy(sqlite3 *db, struct error *error)
{
    sqlite3_str *sql = sqlite3_str_new(db);
    for (size_t i = 0; i < TABLE_COUNT; i++) {
        struct shape shape;
        shape_of_rows(tables[i], &shape);
        const struct names_table names = names_table_of(&shape);
        if (names.count > 0)
            sqlite3_str_appendf(
                sql, "DELETE FROM %s WHERE " NAMES_ID " NOT IN (SELECT " NAMES_ID " FROM %s%s);",
                names.name, shape.physical_name,
                tables[i] != &wtid_table ? ""
                                         : " UNION ALL SELECT " NAMES_ID
                                           " FROM overflows CROSS JOIN"
                                           " packed_wq_totals ON ROW_ID BETWEEN RECORD_ID * ?1"
                                           " AND (RECORD_ID + 1) * ?1 - 1");
    }
    return sql_run_built(db, sql, PARAMETERS(value_integer(ROW_IDS_PER_RECORD)), error);
}
