#include "schema/layout.h"

#include "schema/packing.h"
#include "schema/sql.h"

#include <assert.h>
#include <stdio.h>

static bool is_of_header(const struct field *field)
{
    return (uintptr_t)field - (uintptr_t)header_fields < sizeof header_fields;
}

bool is_name(const struct shape *shape, const struct field *field)
{
    if (shape->table == &coverage_table)
        return field == &coverage_table.fields[COVERAGE_TABLE_NAME];
    if (shape->table == &wtid_table || shape->is_totals)
        return is_of_header(field)
                   ? field >= &header_fields[HEADER_LPAR]
                   : field_belongs_to(field, &wtid_table) && field->rollup == ROLLUP_KEY;
    return (shape->table == &qqst_table || shape->table == &qcst_table) && !is_of_header(field) &&
           (field->kind == KIND_TEXT || field->kind == KIND_ENUM || field->kind == KIND_FLAG);
}

enum form form_of(const struct shape *shape, const struct field *field)
{
    if (field->pack != PACK_NONE)
        return FORM_PACKED;
    if (!shape_is_compact(shape))
        return FORM_PLAIN;
    if (is_name(shape, field))
        return shape->table == &wtid_table && is_of_header(field) ? FORM_PLAIN : FORM_NAME;
    if (shape->is_totals && (field == &last_time_field || field->dimension == DIMENSION_OPEN_NAME))
        return FORM_REPEAT;
    if (shape->table == &wq_table && field->kind == KIND_ENUM)
        return FORM_LABEL;
    if (shape->table == &wtas_table && !shape->is_totals &&
        (field == &task_id_field || is_of_header(field) || field->holds == HOLDS_CORRELATOR))
        return FORM_TASK;
    if (is_of_header(field))
        return shape->is_totals || table_is_of_tasks(shape->table) ? FORM_PLAIN : FORM_HEADER;
    if (field == &record_id_field && shape->key == &task_id_field)
        return FORM_KEY;
    if (!field_belongs_to(field, shape->table) || field->rollup == ROLLUP_KEY || field->applies ||
        field->unset || field->holds == HOLDS_CORRELATOR || field->base == BASE_TASK)
        return FORM_PLAIN;
    return field->kind == KIND_DATE   ? FORM_CLOCK
           : field->kind == KIND_TIME ? FORM_CLOCK_TIME
           : field->kind == KIND_HEX  ? FORM_BYTES
                                      : FORM_PLAIN;
}

// A queue's base name is declared straight after the name that was opened.
const struct field *repeated_field(const struct field *field)
{
    return field == &last_time_field ? &header_fields[HEADER_TIME] : field + 1;
}

bool shape_has_form(const struct shape *shape, enum form form)
{
    for (size_t i = 0; i < shape->field_count; i++)
        if (form_of(shape, shape->fields[i]) == form)
            return true;
    return false;
}

struct names_table names_table_of(const struct shape *shape)
{
    struct names_table names = {0};
    for (size_t i = 0; i < shape->field_count; i++) {
        if (!is_name(shape, shape->fields[i]))
            continue;
        assert(names.count < MAX_NAME_FIELDS);
        names.fields[names.count++] = shape->fields[i];
    }
    snprintf(names.name, sizeof names.name, "%s_names",
             table_is_of_tasks(shape->table) ? "packed_tasks" : shape->physical_name);
    return names;
}

static int own_columns(const struct shape *shape, const char **names)
{
    int count = 0;
    for (size_t i = 0; i < shape->field_count; i++)
        if (form_has_column(form_of(shape, shape->fields[i])))
            names[count++] = shape->fields[i]->column;
    if (shape_has_form(shape, FORM_NAME))
        names[count++] = NAMES_ID;
    for (enum pack pack = PACK_NONE + 1; pack < PACK_COUNT; pack++)
        if (shape->has_pack[pack])
            names[count++] = pack_columns[pack];
    return count;
}

int physical_columns(const struct shape *shape, const char **names)
{
    const int count = own_columns(shape, names);
    if (shape->table != &wtid_table)
        return count;
    struct shape work;
    shape_of_rows(&wtas_table, &work);
    return count + own_columns(&work, names + count);
}

// RTRIM makes text compare as in Db2, where trailing blanks do not count.
static void append_column(sqlite3_str *sql, const struct field *field, enum form form)
{
    sqlite3_str_appendf(sql, "\n  \"%w\" %s", field->column,
                        form == FORM_BYTES ? "BLOB"
                        : form == FORM_CLOCK || form == FORM_LABEL || field_is_integer(field)
                            ? "INTEGER"
                            : "TEXT COLLATE RTRIM");
}

void append_create_headers(sqlite3_str *sql)
{
    sqlite3_str_appendall(sql, "CREATE TABLE " HEADERS_TABLE " (\n  RECORD_ID INTEGER PRIMARY KEY");
    for (enum header_column column = HEADER_DATE; column < HEADER_COLUMN_COUNT; column++) {
        sqlite3_str_appendall(sql, ",");
        append_column(sql, &header_fields[column], FORM_PLAIN);
    }
    sqlite3_str_appendall(sql, "\n);\n");
}

static void append_create_names(sqlite3_str *sql, const struct names_table *names)
{
    sqlite3_str_appendf(sql, "CREATE TABLE %s (\n  " NAMES_ID " INTEGER PRIMARY KEY", names->name);
    for (size_t i = 0; i < names->count; i++) {
        sqlite3_str_appendall(sql, ",");
        append_column(sql, names->fields[i], FORM_PLAIN);
    }
    sqlite3_str_appendall(sql, ",\n  HASH INTEGER UNIQUE\n);\n");
}

static void append_create_view(sqlite3_str *sql, const char *name, const struct shape *shape,
                               enum decoding decoding)
{
    sqlite3_str_appendf(sql, "CREATE VIEW \"%w\" AS\n-- Kept up to date by smfq.\n", name);
    append_shape_select(sql, shape, decoding);
    sqlite3_str_appendall(sql, ";\n");
}

static void append_own_columns(sqlite3_str *sql, const struct shape *shape, const char *separator)
{
    for (size_t i = 0; i < shape->field_count; i++) {
        const struct field *field = shape->fields[i];
        if (!form_has_column(form_of(shape, field)))
            continue;
        sqlite3_str_appendall(sql, separator);
        append_column(sql, field, form_of(shape, field));
        sqlite3_str_appendall(sql, field == shape->key ? " PRIMARY KEY" : "");
        separator = ",";
    }
    sqlite3_str_appendall(sql, shape_has_form(shape, FORM_NAME) ? ",\n  " NAMES_ID " INTEGER" : "");
    for (enum pack pack = PACK_NONE + 1; pack < PACK_COUNT; pack++)
        if (shape->has_pack[pack])
            sqlite3_str_appendf(sql, ",\n  %s TEXT", pack_columns[pack]);
}

static void append_create_table(sqlite3_str *sql, const struct shape *shape)
{
    sqlite3_str_appendf(sql, "CREATE TABLE \"%w\" ", shape->physical_name);
    append_own_columns(sql, shape, "(");
    if (shape->table == &wtid_table) {
        struct shape work;
        shape_of_rows(&wtas_table, &work);
        append_own_columns(sql, &work, ",");
    }
    sqlite3_str_appendall(sql, "\n);\n");
}

void append_create_shape(sqlite3_str *sql, const struct shape *shape)
{
    const struct names_table names = names_table_of(shape);
    if (names.count > 0 && !(shape->is_totals && table_is_of_tasks(shape->table)))
        append_create_names(sql, &names);
    if (!shape_has_form(shape, FORM_TASK))
        append_create_table(sql, shape);
    if (shape->table == &coverage_table)
        sqlite3_str_appendall(sql, sql_script("coverage"));
    else if (shape_is_compact(shape))
        append_create_view(sql, shape->stored_name, shape, DECODE_ALL_BUT_PACKS);
    if (shape_has_view(shape))
        append_create_view(sql, shape->table->name, shape, DECODE_ALL);
}

static void append_label(sqlite3_str *sql, const struct field *field)
{
    sqlite3_str_appendf(sql, "CAST(CASE t.\"%w\"", field->column);
    for (const struct label *label = field->labels; label->text; label++)
        sqlite3_str_appendf(sql, " WHEN %d THEN %Q", label->value, label->text);
    sqlite3_str_appendf(sql, " ELSE t.\"%w\" END AS TEXT)", field->column);
}

// The time of a clock is declared straight after its date.
static void append_encoded(sqlite3_str *sql, const struct field *field, enum form form,
                           enum decoding decoding)
{
    const char *column = (field - (form == FORM_CLOCK_TIME))->column;
    if (decoding == DECODE_NOTHING)
        sqlite3_str_appendf(sql, "t.\"%w\"", column);
    else if (form == FORM_LABEL)
        append_label(sql, field);
    else if (form == FORM_REPEAT)
        sqlite3_str_appendf(sql, "coalesce(t.\"%w\",t.\"%w\")", column,
                            repeated_field(field)->column);
    else if (form == FORM_CLOCK)
        sqlite3_str_appendf(sql, "CAST(date(t.\"%w\"/1000000,'unixepoch') AS TEXT)", column);
    else if (form == FORM_CLOCK_TIME)
        sqlite3_str_appendf(sql,
                            "CAST(time(t.\"%w\"/1000000,'unixepoch')||'.'"
                            "||substr(t.\"%w\"%%1000000+1000000,2) AS TEXT)",
                            column, column);
    else
        sqlite3_str_appendf(sql,
                            "CAST(iif(t.\"%w\" IS NULL,NULL,substr(hex(t.\"%w\")||'%.*c',1,%d))"
                            " AS TEXT)",
                            column, column, 2 * field->size, '0', 2 * field->size);
    sqlite3_str_appendall(sql, decoding == DECODE_NOTHING ? "" : " COLLATE RTRIM");
}

void append_shape_select(sqlite3_str *sql, const struct shape *shape, enum decoding decoding)
{
    const bool joins_names = decoding != DECODE_ALL;
    const char *separator = "SELECT\n  ";
    for (size_t i = 0; i < shape->field_count; i++) {
        const struct field *field = shape->fields[i];
        const enum form form = form_of(shape, field);
        if (form == FORM_PACKED && decoding != DECODE_ALL)
            continue;
        sqlite3_str_appendall(sql, separator);
        separator = ",\n  ";
        if (form == FORM_PLAIN || form == FORM_HEADER || (form == FORM_NAME && joins_names)) {
            sqlite3_str_appendf(sql, "%s.\"%w\"",
                                form == FORM_PLAIN    ? "t"
                                : form == FORM_HEADER ? "h"
                                                      : "n",
                                field->column);
            continue;
        }
        if (form == FORM_NAME)
            sqlite3_str_appendf(sql, "(SELECT \"%w\" FROM %s WHERE " NAMES_ID "=t." NAMES_ID ")%s",
                                field->column, names_table_of(shape).name,
                                field_is_integer(field) ? "" : " COLLATE RTRIM");
        else if (form == FORM_TASK)
            sqlite3_str_appendf(
                sql, "t.%s", field->holds == HOLDS_CORRELATOR ? "WTAS_CORRELATOR" : field->column);
        else if (form == FORM_KEY)
            sqlite3_str_appendf(sql, "t.%s", shape->key->column);
        else if (form == FORM_PACKED)
            append_stored_field(sql, field);
        else
            append_encoded(sql, field, form, decoding);
        sqlite3_str_appendf(sql, " AS \"%w\"", field->column);
    }
    for (enum pack pack = PACK_NONE + 1; decoding != DECODE_ALL && pack < PACK_COUNT; pack++)
        if (shape->has_pack[pack])
            sqlite3_str_appendf(sql, ",\n  t.%s", pack_columns[pack]);
    sqlite3_str_appendf(sql, "\nFROM \"%w\" AS t", shape->physical_name);
    if (shape_has_form(shape, FORM_HEADER))
        sqlite3_str_appendall(sql, "\nJOIN " HEADERS_TABLE " AS h ON h.RECORD_ID = t.RECORD_ID");
    if (shape_has_form(shape, FORM_NAME) && joins_names)
        sqlite3_str_appendf(sql, "\n%sJOIN %s AS n ON n." NAMES_ID " = t." NAMES_ID,
                            shape->is_totals ? "CROSS " : "", names_table_of(shape).name);
    if (shape_has_form(shape, FORM_TASK))
        sqlite3_str_appendall(sql, "\nWHERE t.PACKED_RARE IS NOT NULL");
}

struct value decoded_value(const struct field *field, enum form form, struct value value,
                           struct text_space *space)
{
    if (value.type == VALUE_INTEGER && (form == FORM_CLOCK || form == FORM_CLOCK_TIME))
        return (form == FORM_CLOCK ? decode_date : decode_time)(value.integer, space);
    if (value.type == VALUE_INTEGER && form == FORM_LABEL) {
        for (const struct label *label = field->labels; label->text; label++)
            if (label->value == value.integer)
                return value_string(label->text);
        const char *start = space->next;
        space->next = put_number(space->next, value.integer);
        return value_text(start, (size_t)(space->next - start));
    }
    if (value.type != VALUE_TEXT || form != FORM_BYTES || value.length > field->size)
        return value;
    const struct value digits = value_text(space->next, 2 * (size_t)field->size);
    memset(space->next, '0', digits.length);
    format_hex(space->next, (struct span){(const uint8_t *)value.text, value.length});
    space->next += digits.length;
    return digits;
}
