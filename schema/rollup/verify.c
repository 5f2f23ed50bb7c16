#include "schema/rollup/verify.h"

#include "schema/rollup/accumulator.h"
#include "schema/stores.h"
#include "schema/structure.h"
#include "schema/view_skipping.h"

#include <math.h>

enum {
    COPIES_NAMED = 10
};

static bool fail_as_damaged(sqlite3 *db, const char *what, struct error *error)
{
    error_set(error, "%s: %s", sqlite3_db_filename(db, "main"), what);
    error_hint(error, "restore a copy of the database, or load the dumps into a new one");
    return false;
}

static bool check_file(sqlite3 *db, struct error *error)
{
    bool ok = true;
    sqlite3_stmt *row = sql_prepare(db, "PRAGMA integrity_check(1)", NO_PARAMETERS, error);
    if (sql_next(row, &ok, error) && strcmp(sql_text(row, 0), "ok") != 0)
        ok = fail_as_damaged(db, sql_text(row, 0), error);
    sqlite3_finalize(row);
    return ok;
}

// Adds one row to temp.sums, unless the store has none.
static bool add_up(sqlite3 *db, const struct table *table, enum store store, const char *condition,
                   struct error *error)
{
    struct shape shape;
    shape_of_totals(table, &shape);
    struct rolled_column columns[SHAPE_MAX_FIELDS] = {{.name = "the number of rows"}};
    size_t count = 1;
    sqlite3_str *create = sqlite3_str_new(db);
    sqlite3_str *select = sqlite3_str_new(db);
    sqlite3_str_appendf(create, "CREATE TEMP TABLE IF NOT EXISTS sums (\"%w\"", columns[0].name);
    sqlite3_str_appendf(select, "SELECT %s", store == STORE_ROWS ? "1" : "ROW_COUNT");
    for (const struct field *field = table->fields; field < table->fields + table->field_count;
         field++) {
        if (!field_is_measure(field) || field->pack != PACK_NONE)
            continue;
        columns[count++] = (struct rolled_column){
            field->column,
            .rollup = field->rollup == ROLLUP_SPLIT ? ROLLUP_DEFAULT : field->rollup};
        sqlite3_str_appendf(create, ", \"%w\"", field->column);
        sqlite3_str_appendf(select, ", \"%w\"", field->column);
    }
    for (enum pack pack = PACK_NONE + 1; pack < PACK_COUNT; pack++)
        sqlite3_str_appendf(create, ", %s%s", pack_columns[pack], pack + 1 < PACK_COUNT ? "" : ")");
    sqlite3_str_appendall(select, ", 0, ");
    append_joined_packs(select, &shape);
    sqlite3_str_appendf(select, " FROM \"%w\" AS t WHERE %s", store_name(table, store).text,
                        condition);
    if (sql_run_built(db, create, NO_PARAMETERS, error))
        return accumulate(db, "sums", columns, count, table, select, error);
    text_free(select);
    return false;
}

// Format 2 took large sums in floating point, and a sum of absurd values depends on their order.
static bool cells_agree(sqlite3_stmt *left, sqlite3_stmt *right, int column)
{
    if (sqlite3_column_type(left, column) > SQLITE_FLOAT ||
        sqlite3_column_type(right, column) > SQLITE_FLOAT)
        return strcmp(sql_text(left, column), sql_text(right, column)) == 0;
    const double value = sqlite3_column_double(left, column);
    return fabs(value - sqlite3_column_double(right, column)) <= 1e-12 * fabs(value) ||
           fabs(value) >= (double)INT64_MAX / 2;
}

// Compares a store with the next coarser one.
static bool check_sums(sqlite3 *db, const struct table *table, enum store finer,
                       const char *condition, struct error *error)
{
    bool ok = add_up(db, table, finer, condition, error) &&
              add_up(db, table, finer + 1, condition, error);
    // If only one store has rows, the other's sums are NULL.
    static const char row_sql[] = "SELECT sums.* FROM (SELECT 1) LEFT JOIN sums ON sums.rowid = ?1";
    sqlite3_stmt *left = ok ? sql_prepare(db, row_sql, PARAMETERS(value_integer(1)), error) : NULL;
    sqlite3_stmt *right =
        left ? sql_prepare(db, row_sql, PARAMETERS(value_integer(2)), error) : NULL;
    const bool has_rows = sql_next(left, &ok, error) && sql_next(right, &ok, error);
    for (int i = 0; ok && has_rows && i < sqlite3_column_count(left); i++) {
        char what[256];
        if (!cells_agree(left, right, i))
            ok = fail_as_damaged(
                db,
                sqlite3_snprintf(sizeof what, what, "the %s of %s disagree with its %s in %s",
                                 finer == STORE_ROWS ? "totals" : "daily summaries", table->name,
                                 finer == STORE_ROWS ? "rows" : "hourly ones",
                                 sqlite3_column_name(left, i)),
                error);
    }
    sqlite3_finalize(left);
    sqlite3_finalize(right);
    return ok && sql_run(db, "DROP TABLE temp.sums", NO_PARAMETERS, error);
}

// An overflow record that has lost its task has a row of WTID, which coverage does not count.
static bool check_coverage(sqlite3 *db, const struct table *table, struct error *error)
{
    char text[512];
    int64_t excess = 0;
    sqlite3_snprintf(sizeof text, text,
                     "SELECT (SELECT count(*) FROM \"%w\") - (SELECT total(SECTIONS) FROM coverage "
                     "WHERE TABLE_NAME = %Q)"
                     " - (SELECT count(*) FROM overflows WHERE %d AND TASK_ID = RECORD_ID)",
                     store_name(table, STORE_ROWS).text, table->name, table == &wtid_table);
    return sql_integer(db, text, NO_PARAMETERS, &excess, error) &&
           (excess == 0 ||
            fail_as_damaged(db,
                            sqlite3_snprintf(sizeof text, text,
                                             "%s has %lld rows %s than were loaded", table->name,
                                             (long long)(excess < 0 ? -excess : excess),
                                             excess < 0 ? "fewer" : "more"),
                            error));
}

static const char copies_sql[] =
    "SELECT DUMP_ID, NAME, count(*),"
    " group_concat(RECORD_ID || ' (of ' || original || ')', ', ') FILTER (WHERE place <= ?1)"
    " FROM (SELECT *, row_number() OVER (PARTITION BY DUMP_ID ORDER BY RECORD_ID) AS place"
    "  FROM (SELECT RECORD_ID, DUMP_ID, min(RECORD_ID) OVER (PARTITION BY DIGEST) AS original"
    "   FROM records WHERE SMF_TYPE IN (115, 116)"
    "    AND LOOKUP IN (SELECT LOOKUP FROM records GROUP BY 1 HAVING count(*) > 1))"
    "  WHERE RECORD_ID <> original)"
    " LEFT JOIN dumps USING (DUMP_ID) GROUP BY DUMP_ID";

// Releases before format 3 kept each copy of a record that stood twice in one dump.
static bool check_copies(sqlite3 *db, void (*warn)(const char *message), struct error *error)
{
    bool ok = true;
    long long total = 0;
    sqlite3_stmt *load =
        sql_prepare(db, copies_sql, PARAMETERS(value_integer(COPIES_NAMED)), error);
    while (sql_next(load, &ok, error)) {
        const long long count = sqlite3_column_int64(load, 2);
        char message[1024];
        warn(sqlite3_snprintf(sizeof message, message,
                              "load %s (%.500s) stored %lld record%s twice; the copies are %s%s",
                              sql_text(load, 0), sql_text(load, 1), count, count == 1 ? "" : "s",
                              sql_text(load, 3), count > COPIES_NAMED ? " and more" : ""));
        total += count;
    }
    sqlite3_finalize(load);
    if (!ok || total == 0)
        return ok;
    error_set(error, "%s: %lld record%s doubled, so reports count too much",
              sqlite3_db_filename(db, "main"), total, total == 1 ? " is" : "s are");
    error_hint(error, "load each of those dumps again, then take the old load back with 'smfq "
                      "prune --load N'");
    return false;
}

bool verify_database(sqlite3 *db, void (*warn)(const char *message), struct error *error)
{
    static const char with_hours[] =
        "date((BEGAN_US + ENDED_US) / 2000000, 'unixepoch') >= coalesce((SELECT SINCE FROM "
        "horizons WHERE GRAIN = 'hourly'), '')";
    views_unskip(db);
    bool ok = check_file(db, error);
    for (size_t i = 0; ok && i < TABLE_COUNT; i++)
        ok = check_coverage(db, tables[i], error) &&
             (!table_has_totals(tables[i]) || check_sums(db, tables[i], STORE_ROWS, "1", error)) &&
             (!database_has_table(db, store_name(tables[i], STORE_HOURLY).text) ||
              check_sums(db, tables[i], STORE_HOURLY, with_hours, error));
    return ok && check_copies(db, warn, error);
}
