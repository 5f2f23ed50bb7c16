#include "cmd/export/keys.h"

#include "queries/engine/select/scan_rows.h"

// A record's key is its time in hundredths of a second since 1900, which makes an index grow at its
// end; then 64 bits of its content's hash; then how many identical records came before it.
static const char key_sql[] =
    "SELECT printf('%010x%s%06x', r.MOMENT_US / 10000 + 220898880000,"
    " lower(hex(substr(r.DIGEST, 1, 8))), coalesce(e.EARLIER, 0))"
    " FROM records AS r LEFT JOIN temp.repeats AS e USING (RECORD_ID) WHERE r.RECORD_ID = ?1";

// Identical records share a LOOKUP, so the index alone finds the few that need numbering.
static const char repeats_sql[] =
    "CREATE TEMP TABLE repeats (RECORD_ID INTEGER PRIMARY KEY, EARLIER INTEGER);"
    "INSERT INTO repeats"
    " SELECT RECORD_ID, row_number() OVER (PARTITION BY LOOKUP, DIGEST ORDER BY RECORD_ID) - 1"
    " FROM records WHERE LOOKUP IN (SELECT LOOKUP FROM records";

bool keys_open(struct keys *keys, sqlite3 *db, const struct selection *selection,
               struct error *error)
{
    struct selection by_header = *selection;
    by_header.written = true;
    sqlite3_str *sql = sqlite3_str_new(db);
    sqlite3_str_appendall(sql, repeats_sql);
    if (selection_limits_time(&by_header)) {
        sqlite3_str_appendall(sql, " WHERE RECORD_ID ");
        append_record_range(sql, &by_header, &coverage_table, 1);
    }
    sqlite3_str_appendall(sql, " GROUP BY LOOKUP HAVING count(*) > 1)");
    return sql_run_built(db, sql, NO_PARAMETERS, error) &&
           (keys->find = sql_prepare(db, key_sql, NO_PARAMETERS, error));
}

void keys_close(struct keys *keys)
{
    sqlite3_finalize(keys->find);
}

static bool look_up(sqlite3_stmt *find, int64_t record_id, struct known_key *key,
                    struct error *error)
{
    bool ok = true;
    *key = (struct known_key){.record_id = record_id};
    sqlite3_bind_int64(find, 1, record_id);
    if (sql_next(find, &ok, error))
        strncpy(key->text, sql_text(find, 0), KEY_LENGTH);
    sqlite3_reset(find);
    return ok;
}

// A record's rows come together, and most records are their own task.
bool keys_replace_id(struct keys *keys, size_t column, struct value *id, struct error *error)
{
    const int64_t record_id = id->type == VALUE_INTEGER ? id->integer : 0;
    struct known_key *key = &keys->last[column];
    if (record_id == keys->last[0].record_id)
        key = &keys->last[0];
    else if (record_id != key->record_id && !look_up(keys->find, record_id, key, error))
        return false;
    *id = *key->text ? value_string(key->text) : value_null();
    return true;
}
