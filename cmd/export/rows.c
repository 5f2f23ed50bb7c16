#include "cmd/export/rows.h"

#include "cmd/export/keys.h"
#include "parsers/records/decode.h"
#include "queries/engine/select/scan_rows.h"
#include "schema/layout.h"
#include "schema/load/membership.h"
#include "schema/packing.h"
#include "schema/sql.h"

#define XXH_INLINE_ALL
#include <csv.h>
#include <stdlib.h>
#include <xxhash.h>

enum {
    CELL_SIZE = sizeof "-9223372036854775808,", // Also enough for the quotes around text.
    LINE_SIZE = 2 * ROW_TEXT_MAX + KEYS_IN_A_ROW * KEY_LENGTH + SHAPE_MAX_FIELDS * CELL_SIZE,
};

struct table_writer {
    const struct export_form *form;
    sqlite3_stmt *statement;
    sqlite3_str *path;
    const char *name;
    struct shape shape;
    char summary_key[KEY_LENGTH + 1];
    struct keys *keys;
    size_t key_count; // Of the first columns, which are records' ids.
    size_t plain_count, unpacked_count;
    uint16_t plain[SHAPE_MAX_FIELDS];    // The positions of the fields that are not packed.
    uint16_t unpacked[SHAPE_MAX_FIELDS]; // Those that the last row's packs have set.
    struct value values[SHAPE_MAX_FIELDS];
    bool is_quoted[SHAPE_MAX_FIELDS];
    enum form forms[SHAPE_MAX_FIELDS];
    char decoded[SHAPE_MAX_FIELDS * TIME_LENGTH];
    uint16_t packed_column[UINT16_MAX + 1]; // By offset: one more than its position, or 0.
    size_t date_column, qmgr_column;
    char line[LINE_SIZE];
};

static void append_selected(sqlite3_str *sql, const struct table *table, const struct field *field)
{
    if (field == &row_in_record_field)
        sqlite3_str_appendf(sql, "t.ROW_ID %% %d", ROW_IDS_PER_RECORD);
    else if (field == &sharing_group_field)
        sqlite3_str_appendall(sql,
                              table_has_column(table, HEADER_QSG)
                                  ? "coalesce(t.QSG, smfq_group(0, t.LPAR, t.QMGR, t.DATE, t.TIME))"
                                  : "smfq_group(0, t.LPAR, t.SUBSYSTEMID, t.DATE, t.TIME)");
    else
        append_stored_field(sql, field);
}

static void append_summarised(sqlite3_str *sql, enum store store, const struct field *field)
{
    const long long secs = (store == STORE_HOURLY ? HOUR_US : DAY_US) / SECOND_US;
    const char *start = "(t.BEGAN_US + t.ENDED_US) / 2000000";
    if (field == &record_id_field)
        sqlite3_str_appendall(sql, "t.DATE || t.TIME || t.LAST_DATE || t.LAST_TIME");
    else if (field == &header_fields[HEADER_DATE])
        sqlite3_str_appendf(sql, "date(%s, 'unixepoch')", start);
    else if (field == &header_fields[HEADER_TIME])
        sqlite3_str_appendf(sql, "time(%s / %lld * %lld, 'unixepoch')", start, secs, secs);
    else if (field == &sharing_group_field)
        sqlite3_str_appendall(sql, ROW_QSG_SQL);
    else // A sum of absurd values may have left the integers.
        sqlite3_str_appendf(sql, field_is_integer(field) ? "CAST(t.\"%w\" AS INTEGER)" : "t.\"%w\"",
                            field->column);
}

// Clocks and bytes come as they are stored, and the packs whole, after the other columns: SQL would
// take ten times as long to decode them.
static sqlite3_stmt *select_rows(sqlite3 *db, const struct selection *selection,
                                 const struct exported_table *table, struct error *error)
{
    const struct shape *shape = &table->shape;
    const struct source source = {"chosen", .table = shape->table,
                                  .kind = shape->is_totals ? SOURCE_TOTALS : SOURCE_STORED};
    sqlite3_str *sql = sqlite3_str_new(NULL);
    sqlite3_str_appendall(sql, "WITH ");
    append_plain_source(sql, &source, table->store, selection);
    for (size_t i = 0; i < shape->field_count; i++) {
        if (shape->fields[i]->pack != PACK_NONE)
            continue;
        sqlite3_str_appendall(sql, i ? ", " : " SELECT ");
        if (shape->is_totals)
            append_summarised(sql, table->store, shape->fields[i]);
        else
            append_selected(sql, shape->table, shape->fields[i]);
    }
    for (enum pack pack = PACK_NONE + 1; pack < PACK_COUNT; pack++)
        if (shape->has_pack[pack])
            sqlite3_str_appendf(sql, ", t.%s", pack_columns[pack]);
    sqlite3_str_appendall(sql, " FROM chosen AS t");
    struct shape stored;
    shape_of_rows(shape->table, &stored);
    if (!shape->is_totals)
        sqlite3_str_appendf(sql, " WHERE t.%s BETWEEN :first * %d AND (:last + 1) * %d - 1",
                            stored.key->column, shape_ids_per_record(&stored),
                            shape_ids_per_record(&stored));
    sqlite3_stmt *statement = sql_prepare_built(db, sql, error);
    if (statement)
        selection_bind(statement, selection);
    return statement;
}

static void plan_columns(struct table_writer *writer, const struct exported_table *table)
{
    writer->name = table->name.text;
    writer->shape = table->shape;
    for (size_t i = 0; i < writer->shape.field_count; i++) {
        const struct field *field = writer->shape.fields[i];
        writer->is_quoted[i] = column_type(field) >= COLUMN_TEXT;
        writer->forms[i] = writer->shape.is_totals ? FORM_PLAIN : form_of(&writer->shape, field);
        writer->values[i] = value_integer(0);
        writer->key_count += column_type(field) == COLUMN_KEY && !writer->shape.is_totals;
        if (field->pack == PACK_NONE)
            writer->plain[writer->plain_count++] = (uint16_t)i;
        else
            writer->packed_column[field->offset] = (uint16_t)(i + 1);
        if (field == &header_fields[HEADER_DATE])
            writer->date_column = i;
        if (field == queue_manager_field(table->shape.table))
            writer->qmgr_column = i;
    }
}

// Most packed fields are zero in every row, so only those that were set are cleared.
static void read_packs(struct table_writer *writer, sqlite3_stmt *statement)
{
    while (writer->unpacked_count > 0)
        writer->values[writer->unpacked[--writer->unpacked_count]] = value_integer(0);
    for (int column = (int)writer->plain_count; column < sqlite3_column_count(statement);
         column++) {
        uint16_t offset;
        struct value value;
        for (const char *pack = sql_text(statement, column);
             writer->unpacked_count < SHAPE_MAX_FIELDS && pack_next(&pack, &offset, &value);) {
            if (!writer->packed_column[offset])
                continue;
            const uint16_t position = writer->packed_column[offset] - 1;
            writer->values[position] = value;
            writer->unpacked[writer->unpacked_count++] = position;
        }
    }
}

// Another client may have changed the database. A fraction or an overlong text fits no column.
static bool read_values(struct table_writer *writer, sqlite3_stmt *statement, struct error *error)
{
    size_t text = 0;
    bool has_fraction = false;
    struct text_space space = {.next = writer->decoded};
    for (size_t i = 0; i < writer->plain_count; i++) {
        const size_t at = writer->plain[i];
        struct value value = sql_column(statement, (int)i);
        if (writer->forms[at] != FORM_PLAIN)
            value = decoded_value(writer->shape.fields[at], writer->forms[at], value, &space);
        writer->values[at] = value;
        text += value.length;
        has_fraction |= value.type == VALUE_REAL;
    }
    read_packs(writer, statement);
    for (size_t i = 0; i < writer->key_count; i++)
        if (!keys_replace_id(writer->keys, i, &writer->values[i], error))
            return false;
    return (text <= ROW_TEXT_MAX && !has_fraction && writer->values[0].type == VALUE_TEXT &&
            writer->values[writer->date_column].length == DATE_LENGTH) ||
           fail(error, "table %s has a row that no load could have stored", writer->name);
}

static size_t format_line(struct table_writer *writer, struct value null)
{
    char *out = writer->line;
    for (size_t i = 0; i < writer->shape.field_count; i++) {
        const bool is_null = writer->values[i].type == VALUE_NULL;
        const struct value *value = is_null ? &null : &writer->values[i];
        if (value->type == VALUE_INTEGER)
            out = put_number(out, value->integer);
        else if (writer->is_quoted[i] && !is_null)
            out += csv_write(out, 2 * (size_t)value->length + 2, value->text, value->length);
        else
            out = (char *)memcpy(out, value->text, value->length) + value->length;
        *out++ = ',';
    }
    out[-1] = '\n';
    return (size_t)(out - writer->line);
}

// A summary's row never changes, so its values are its identity. Its group is left out, since a
// later map may change that. On entry the key holds the times when its records were written.
static void set_summary_key(struct table_writer *writer)
{
    struct value *group = &writer->values[writer->shape.field_count - 1];
    const struct value kept = *group;
    *group = value_null();
    const XXH128_hash_t hash = XXH3_128bits(writer->line, format_line(writer, value_string("")));
    *group = kept;
    writer->values[0] = value_string(
        sqlite3_snprintf(sizeof writer->summary_key, writer->summary_key, "%016llx%016llx",
                         (unsigned long long)hash.high64, (unsigned long long)hash.low64));
}

// All but capitals and digits become %XX: safe in any file system, even one that ignores case.
static void append_folder_name(sqlite3_str *path, struct value name)
{
    for (size_t i = 0; i < name.length; i++) {
        const unsigned char c = (unsigned char)name.text[i];
        const bool is_safe = (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
        sqlite3_str_appendf(path, is_safe ? "%c" : "%%%02X", c);
    }
    if (name.length == 0)
        sqlite3_str_appendall(path, "__HIVE_DEFAULT_PARTITION__");
}

// The folders' keys differ from the columns' names, so that the files can keep those columns.
static void name_file(sqlite3_str *path, const struct table_writer *writer,
                      const struct export_form *form)
{
    sqlite3_str_reset(path);
    sqlite3_str_appendall(path, writer->name);
    if (form->engine->is_partitioned) {
        sqlite3_str_appendf(path, "/day=%.*s/queue_manager=", DATE_LENGTH,
                            writer->values[writer->date_column].text);
        append_folder_name(path, writer->values[writer->qmgr_column]);
        sqlite3_str_appendall(path, "/rows");
    }
    sqlite3_str_appendall(path, data_suffix(form));
}

struct table_writer *rows_open(const struct export_job *job, struct keys *keys,
                               const struct exported_table *table, struct error *error)
{
    struct table_writer *writer = calloc(1, sizeof *writer);
    if (!writer) {
        (void)fail_memory(error);
        return NULL;
    }
    writer->form = &job->form;
    writer->keys = keys;
    writer->path = sqlite3_str_new(NULL);
    plan_columns(writer, table);
    writer->statement = select_rows(sqlite3_db_handle(keys->find), &job->selection, table, error);
    if (writer->statement)
        return writer;
    rows_close(writer);
    return NULL;
}

void rows_seek(struct table_writer *writer, int64_t first_record, int64_t last_record)
{
    sqlite3_stmt *statement = writer->statement;
    sqlite3_reset(statement);
    sqlite3_bind_int64(statement, sqlite3_bind_parameter_index(statement, ":first"), first_record);
    sqlite3_bind_int64(statement, sqlite3_bind_parameter_index(statement, ":last"), last_record);
}

bool rows_next(struct table_writer *writer, struct exported_line *line, bool *ok,
               struct error *error)
{
    if (!sql_next(writer->statement, ok, error) ||
        !(*ok = read_values(writer, writer->statement, error)))
        return false;
    if (writer->shape.is_totals)
        set_summary_key(writer);
    if (writer->form->engine->is_partitioned || !sqlite3_str_length(writer->path))
        name_file(writer->path, writer, writer->form);
    *line = (struct exported_line){text_of(writer->path), writer->values[writer->date_column].text,
                                   writer->line,
                                   format_line(writer, value_string(writer->form->engine->null))};
    return *ok = !sqlite3_str_errcode(writer->path) || fail_memory(error);
}

void rows_close(struct table_writer *writer)
{
    if (!writer)
        return;
    sqlite3_finalize(writer->statement);
    text_free(writer->path);
    free(writer);
}
