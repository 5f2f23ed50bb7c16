#include "schema/shape.h"

#include "parsers/sections/declare.h"
#include "schema/packing.h"

#include <assert.h>

const struct field record_id_field =
    S64("RECORD_ID", NULL, "", 0, "", "The SMF record; table records has its file and offset");
const struct field task_id_field =
    S64("TASK_ID", NULL, "", 0, "", "One task in one accounting interval; joins WTID, WTAS and WQ");
const struct field row_id_field = S64("ROW_ID", NULL, "", 0, "", "The row, in order of loading");
const struct field last_time_field =
    FIELD("LAST_TIME", NULL, "", 0, 4, KIND_TIME, "time", "When the last record was written");
const struct field row_count_field = U32("ROW_COUNT", NULL, "", 0, "count", "Rows added up");

const struct field apart_field =
    U8("IS_APART", NULL, "", 0, "", "1 for a single row that has an impossible value");

const struct field placement_fields[PLACEMENT_COLUMN_COUNT] = {
    S64("BEGAN_US", NULL, "", 0, "",
        "When the earliest interval began, as microseconds since 1970 in that zone"),
    S64("ENDED_US", NULL, "", 0, "", "When the latest interval ended, likewise"),
    S64("SPAN_US", NULL, "", 0, "",
        "The length of the one interval that all share, or else 0; NULL if it is suspect"),
    S16("ZONE_MINUTES", NULL, "", 0, "minutes", "LPAR time less UTC when the intervals began"),
};

void placement_values(const struct placement *placement,
                      struct value values[PLACEMENT_COLUMN_COUNT])
{
    values[0] = value_integer(placement->began);
    values[1] = value_integer(placement->ended);
    values[2] = placement->suspicion ? value_null() : value_integer(placement->span);
    values[3] = placement->has_zone ? value_integer(placement->zone_minutes) : value_null();
}

static const struct field coverage_fields[COVERAGE_FIELD_COUNT] = {
    TEXT("TABLE_NAME", NULL, "", 0, 16, "The table that the records fed", .rollup = ROLLUP_KEY),
    S64("LAST_RECORD_ID", NULL, "", 0, "", "The last of the records", .rollup = ROLLUP_MAX),
    U32("SECTIONS", NULL, "", 0, "count", "Rows that they gave"),
    S64("COVERED_US", NULL, "", 0, "microseconds", "Their intervals' lengths, added up"),
    S64("ON_FROM_US", NULL, "", 0, "",
        "From when they show that the trace was on, in the form of BEGAN_US", .rollup = ROLLUP_MIN),
    S64("ON_TO_US", NULL, "", 0, "", "Until when they show that the trace was on",
        .rollup = ROLLUP_MAX),
    U8("IS_IDLE", NULL, "", 0, "", "1 where QMST shows that the queue manager did next to nothing",
       .rollup = ROLLUP_KEY),
};

const struct table coverage_table = {
    .name = "coverage",
    FIELDS(coverage_fields),
};

const struct table *const totalled_tables[3] = {&wq_table, &wtas_table, &coverage_table};

bool table_has_totals(const struct table *table)
{
    for (size_t i = 0; i < COUNT_OF(totalled_tables); i++)
        if (totalled_tables[i] == table)
            return true;
    return false;
}

static void add(struct shape *shape, const struct field *field)
{
    assert(shape->field_count < SHAPE_MAX_FIELDS);
    shape->fields[shape->field_count++] = field;
    shape->has_pack[field->pack] = true;
}

static void add_header(struct shape *shape, enum header_column first)
{
    for (enum header_column column = first; column < HEADER_COLUMN_COUNT; column++)
        if (table_has_column(shape->table, column))
            add(shape, &header_fields[column]);
}

static void add_keys(struct shape *shape, const struct table *table)
{
    for (size_t i = 0; i < table->field_count; i++)
        if (table->fields[i].rollup == ROLLUP_KEY)
            add(shape, &table->fields[i]);
}

// Those of tasks, and those whose record has other rows with the same header. Any other is stored
// as it is.
static const struct compact_table {
    const struct table *table;
    bool is_totals;
    const char *physical_name, *stored_name;
} compact_tables[] = {
    {&wq_table, true, "packed_wq_totals", "packed_wq_totals_view"},
    {&wtas_table, true, "packed_wtas_totals", "packed_wtas_totals_view"},
    {&coverage_table, true, .physical_name = "packed_coverage"},
    {&wq_table, false, "packed_wq", "packed_wq_view"},
    {&wtas_table, false, "packed_tasks", "packed_wtas_view"},
    {&wtid_table, false, "packed_tasks", "packed_wtid_view"},
    {&qcst_table, .physical_name = "packed_qcst"},
    {&qqst_table, .physical_name = "packed_qqst"},
    {&qpst_table, .physical_name = "packed_qpst"},
    {&qis1_table, .physical_name = "packed_qis1"},
    {&qsph_table, .physical_name = "packed_qsph"},
    {&qsgm_table, .physical_name = "packed_qsgm"},
    {&qctdsp_table, .physical_name = "packed_qctdsp"},
    {&qctadp_table, .physical_name = "packed_qctadp"},
    {&qctssl_table, .physical_name = "packed_qctssl"},
    {&qctdns_table, .physical_name = "packed_qctdns"},
    {&qcct_table, .physical_name = "packed_qcct"},
    {&qsst_table, .physical_name = "packed_qsst"},
    {&qjst_table, .physical_name = "packed_qjst"},
    {&qist_table, .physical_name = "packed_qist"},
    {&qlst_table, .physical_name = "packed_qlst"},
    {&q5st_table, .physical_name = "packed_q5st"},
    {&qest_table, .physical_name = "packed_qest"},
    {&qtst_table, .physical_name = "packed_qtst"},
    {&qesd_table, .physical_name = "packed_qesd"},
};

static void name_shape(struct shape *shape)
{
    shape->physical_name = shape->stored_name = shape->table->name;
    for (size_t i = 0; i < COUNT_OF(compact_tables); i++) {
        const struct compact_table *compact = &compact_tables[i];
        if (compact->table != shape->table || compact->is_totals != shape->is_totals)
            continue;
        shape->physical_name = compact->physical_name;
        shape->stored_name = compact->stored_name ? compact->stored_name : shape->stored_name;
    }
}

void shape_of_rows(const struct table *table, struct shape *shape)
{
    *shape = (struct shape){
        .table = table,
        .key = table == &wtid_table || table == &wtas_table ? &task_id_field : &row_id_field,
    };
    name_shape(shape);
    add(shape, &record_id_field);
    if (table_is_of_tasks(table))
        add(shape, &task_id_field);
    add_header(shape, HEADER_DATE);
    for (size_t i = 0; i < table->field_count; i++)
        add(shape, &table->fields[i]);
    if (shape->key == &row_id_field)
        add(shape, &row_id_field);
}

void shape_of_totals(const struct table *table, struct shape *shape)
{
    *shape = (struct shape){
        .table = table,
        .key = &row_id_field,
        .is_totals = true,
    };
    name_shape(shape);
    add(shape, &row_id_field);
    add(shape, &header_fields[HEADER_DATE]);
    add(shape, &header_fields[HEADER_TIME]);
    add(shape, &last_time_field);
    add(shape, &row_count_field);
    add_header(shape, HEADER_LPAR);
    if (table_is_of_tasks(table))
        add_keys(shape, &wtid_table);
    add_keys(shape, table);
    for (size_t i = 0; i < table->field_count; i++)
        if (field_is_measure(&table->fields[i]))
            add(shape, &table->fields[i]);
    for (size_t i = 0; i < PLACEMENT_COLUMN_COUNT; i++)
        add(shape, &placement_fields[i]);
    add(shape, &apart_field);
}

void append_in_block(sqlite3_str *sql, const struct shape *shape, long long block)
{
    const long long size = (long long)RECORDS_PER_BLOCK * shape_ids_per_record(shape);
    sqlite3_str_appendf(sql, " WHERE t.%s BETWEEN %lld AND %lld", shape->key->column, block * size,
                        (block + 1) * size - 1);
}

void append_joined_packs(sqlite3_str *sql, const struct shape *shape)
{
    sqlite3_str_appendall(sql, "''");
    for (enum pack pack = PACK_NONE + 1; pack < PACK_COUNT; pack++)
        if (shape->has_pack[pack])
            sqlite3_str_appendf(sql, " || t.%s", pack_columns[pack]);
}
