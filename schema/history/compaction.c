#include "schema/history/compaction.h"

#include "schema/history/correction.h"
#include "schema/load/names.h"
#include "schema/packing.h"
#include "schema/stores.h"
#include "schema/structure.h"

static void hash_function(sqlite3_context *context, int count, sqlite3_value **arguments)
{
    struct value values[MAX_NAME_FIELDS];
    const size_t used = count < MAX_NAME_FIELDS ? (size_t)count : MAX_NAME_FIELDS;
    for (size_t i = 0; i < used; i++)
        values[i] = sql_value(arguments[i]);
    sqlite3_result_int64(context, names_hash(values, used));
}

static int digit_value(char digit)
{
    return digit <= '9' ? digit - '0' : digit - 'A' + 10;
}

static void bytes_function(sqlite3_context *context, int count, sqlite3_value **arguments)
{
    (void)count;
    const struct value digits = sql_value(arguments[0]);
    uint8_t bytes[256];
    int size = 0;
    for (size_t i = 0; i < digits.length / 2 && i < sizeof bytes; i++) {
        bytes[i] =
            (uint8_t)(16 * digit_value(digits.text[2 * i]) + digit_value(digits.text[2 * i + 1]));
        size = bytes[i] ? (int)i + 1 : size;
    }
    if (digits.type == VALUE_TEXT)
        sqlite3_result_blob(context, bytes, size, SQLITE_TRANSIENT);
}

bool compaction_begin(sqlite3 *db, int64_t old_version, struct error *error)
{
    if (!add_repacking_functions(db, old_version, error))
        return false;
    return (sqlite3_create_function(db, "hash_of_names", -1, SQLITE_UTF8, NULL, hash_function, NULL,
                                    NULL) == SQLITE_OK &&
            sqlite3_create_function(db, "bytes_of_digits", 1, SQLITE_UTF8, NULL, bytes_function,
                                    NULL, NULL) == SQLITE_OK) ||
           fail_sql(db, error);
}

static void append_fields(sqlite3_str *sql, const struct shape *shape, enum form form,
                          const char *alias)
{
    const char *separator = "";
    for (size_t i = 0; i < shape->field_count; i++) {
        if (form == FORM_NAME ? !is_name(shape, shape->fields[i])
                              : form_of(shape, shape->fields[i]) != form)
            continue;
        sqlite3_str_appendf(sql, "%s%s\"%w\"", separator, alias, shape->fields[i]->column);
        separator = ", ";
    }
}

static void append_old_rows(sqlite3_str *sql, const struct shape *shape, int64_t block)
{
    sqlite3_str_appendf(sql, " FROM packed_2_%s AS t", shape->table->name);
    append_in_block(sql, shape, block);
    sqlite3_str_appendall(sql, ";");
}

static void append_hash(sqlite3_str *sql, const struct shape *shape)
{
    sqlite3_str_appendall(sql, "hash_of_names(");
    append_fields(sql, shape, FORM_NAME, "t.");
    sqlite3_str_appendall(sql, ")");
}

// Fills the table of headers, or that of names.
static void append_fill(sqlite3_str *sql, const struct shape *shape, enum form form, int64_t block)
{
    if (!shape_has_form(shape, form))
        return;
    sqlite3_str_appendf(sql, "INSERT OR IGNORE INTO %s (%s, ",
                        form == FORM_NAME ? names_table_of(shape).name : HEADERS_TABLE,
                        form == FORM_NAME ? "HASH" : "RECORD_ID");
    append_fields(sql, shape, form, "");
    sqlite3_str_appendall(sql, ") SELECT ");
    if (form == FORM_NAME)
        append_hash(sql, shape);
    sqlite3_str_appendall(sql, form == FORM_NAME ? ", " : "RECORD_ID, ");
    append_fields(sql, shape, form, "t.");
    append_old_rows(sql, shape, block);
}

static void append_number_of_label(sqlite3_str *sql, const struct field *field)
{
    sqlite3_str_appendf(sql, ", CASE t.\"%w\"", field->column);
    for (const struct label *label = field->labels; label->text; label++)
        sqlite3_str_appendf(sql, " WHEN %Q THEN %d", label->text, label->value);
    sqlite3_str_appendf(sql, " ELSE t.\"%w\" END", field->column);
}

// What physical_columns() names, from the old row `alias`, each after a comma but the key.
static void append_values(sqlite3_str *sql, const struct shape *shape, const char *alias)
{
    const char *separator = shape->table == &wtas_table ? ", " : " ";
    for (size_t i = 0; i < shape->field_count; i++) {
        const struct field *field = shape->fields[i];
        const enum form form = form_of(shape, field);
        if (form == FORM_CLOCK)
            sqlite3_str_appendf(sql,
                                ", 1000000 * strftime('%%s', %s.\"%w\" || ' ' ||"
                                " substr(%s.\"%w\", 1, 8)) + substr(%s.\"%w\", 10)",
                                alias, field->column, alias, field[1].column, alias,
                                field[1].column);
        else if (form == FORM_BYTES)
            sqlite3_str_appendf(sql, ", bytes_of_digits(%s.\"%w\")", alias, field->column);
        else if (form == FORM_LABEL)
            append_number_of_label(sql, field);
        else if (form == FORM_PLAIN)
            sqlite3_str_appendf(sql, "%s%s.\"%w\"", separator, alias, field->column);
        separator = form_has_column(form) ? ", " : separator;
    }
    if (shape_has_form(shape, FORM_NAME)) {
        sqlite3_str_appendf(
            sql, ", (SELECT " NAMES_ID " FROM %s WHERE HASH = ", names_table_of(shape).name);
        append_hash(sql, shape);
        sqlite3_str_appendall(sql, ")");
    }
    for (enum pack pack = PACK_NONE + 1; pack < PACK_COUNT; pack++)
        if (shape->has_pack[pack])
            sqlite3_str_appendf(sql, ", repacked_%s(%s.%s)", shape->table->name, alias,
                                pack_columns[pack]);
}

static void append_copy(sqlite3_str *sql, const struct shape *shape, int64_t block)
{
    sqlite3_str_appendf(sql, "INSERT OR FAIL INTO %s SELECT", shape->physical_name);
    append_values(sql, shape, "t");
    if (shape->table != &wtid_table) {
        append_old_rows(sql, shape, block);
        return;
    }
    struct shape work;
    shape_of_rows(&wtas_table, &work);
    append_values(sql, &work, "w");
    sqlite3_str_appendall(
        sql, " FROM packed_2_WTID AS t LEFT JOIN packed_2_WTAS AS w ON w.TASK_ID = t.TASK_ID");
    append_in_block(sql, shape, block);
    sqlite3_str_appendall(sql, ";");
}

// The old rows go at once, so that the next block's new ones can take their pages.
bool compact_block(sqlite3 *db, int64_t block, struct error *error)
{
    sqlite3_str *sql = sqlite3_str_new(db);
    sqlite3_str *deletions = sqlite3_str_new(db);
    for (size_t i = 0; i < TABLE_COUNT; i++) {
        struct shape shape;
        shape_of_rows(tables[i], &shape);
        if (!shape_is_compact(&shape))
            continue;
        append_fill(sql, &shape, FORM_HEADER, block);
        append_fill(sql, &shape, FORM_NAME, block);
        if (tables[i] != &wtas_table)
            append_copy(sql, &shape, block);
        sqlite3_str_appendall(deletions, "DELETE");
        append_old_rows(deletions, &shape, block);
    }
    if (sql_run_built(db, sql, NO_PARAMETERS, error))
        return sql_run_built(db, deletions, NO_PARAMETERS, error);
    text_free(deletions);
    return false;
}

static void append_repacking(sqlite3 *db, sqlite3_str *sql, const struct shape *shape,
                             enum store summary)
{
    const struct store_name name = store_name(shape->table, summary);
    const char *separator = NULL;
    for (enum pack pack = PACK_NONE + 1; pack < PACK_COUNT; pack++) {
        if (!shape->has_pack[pack] || !database_has_table(db, name.text))
            continue;
        if (!separator)
            sqlite3_str_appendf(sql, "UPDATE %s", name.text);
        sqlite3_str_appendf(sql, "%s %s = repacked_%s(%s)", separator ? separator : " SET",
                            pack_columns[pack], shape->table->name, pack_columns[pack]);
        separator = ",";
    }
    sqlite3_str_appendall(sql, ";");
}

// Format 1 had no summaries, so a table of that name is the user's.
bool compaction_end(sqlite3 *db, int64_t old_version, struct error *error)
{
    sqlite3_str *sql = sqlite3_str_new(db);
    for (size_t i = 0; i < TABLE_COUNT; i++) {
        struct shape shape;
        shape_of_rows(tables[i], &shape);
        if (shape_is_compact(&shape))
            sqlite3_str_appendf(sql, "DROP TABLE packed_2_%s;", tables[i]->name);
        for (enum store store = STORE_HOURLY; old_version > 1 && store <= STORE_DAILY; store++)
            append_repacking(db, sql, &shape, store);
    }
    return sql_run_built(db, sql, NO_PARAMETERS, error);
}
