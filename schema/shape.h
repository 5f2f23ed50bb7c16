// The columns of each stored table, worked out from the field declarations.
#pragma once

#include "parsers/records/header_columns.h"
#include "parsers/records/tables.h"
#include "schema/placement.h"

#include <sqlite3.h>

enum {
    SHAPE_MAX_FIELDS = 640,
    // ROW_ID is RECORD_ID times this, plus the row's position in its record. So a range of records
    // is a range of every table's primary key, and time filters need no index on those tables.
    ROW_IDS_PER_RECORD = 65536,
    // No row of totals spans two blocks of records, so each block's can be made again alone.
    RECORDS_PER_BLOCK = 16384,
};

extern const struct field record_id_field, task_id_field, row_id_field;
extern const struct field last_time_field, row_count_field, apart_field;

// A placement, as `records`, totals and summaries store it. SPAN_US is NULL for a suspect record.
enum {
    PLACEMENT_COLUMN_COUNT = 4
};
extern const struct field placement_fields[PLACEMENT_COLUMN_COUNT];
void placement_values(const struct placement *placement,
                      struct value values[PLACEMENT_COLUMN_COUNT]);

// What each record held, as a table whose totals say what data there is, and where.
extern const struct table coverage_table;
enum {
    COVERAGE_TABLE_NAME,
    COVERAGE_LAST_RECORD_ID,
    COVERAGE_SECTIONS,
    COVERAGE_COVERED_US,
    COVERAGE_ON_FROM_US,
    COVERAGE_ON_TO_US,
    COVERAGE_IS_IDLE,
    COVERAGE_FIELD_COUNT,
};

struct shape {
    const struct table *table;
    const char *physical_name; // The table that holds it; see layout.h.
    const char *stored_name;   // What has its columns, though with its packed fields still packed.
    const struct field *key;   // The primary key: ROW_ID, or TASK_ID where a task has one row.
    bool is_totals;
    bool has_pack[PACK_COUNT];
    size_t field_count;
    const struct field *fields[SHAPE_MAX_FIELDS];
};

// A row for each section: its ids, its record's header columns, its own fields, ROW_ID.
void shape_of_rows(const struct table *table, struct shape *shape);

// WQ, WTAS and coverage are also added up while loading. A row of totals has ROW_ID (of its first
// row), DATE, TIME (the earliest), LAST_TIME, ROW_COUNT, the keys, the measures, the placement
// and IS_APART.
extern const struct table *const totalled_tables[3];
void shape_of_totals(const struct table *table, struct shape *shape);

bool table_has_totals(const struct table *table);

static inline bool field_is_measure(const struct field *field)
{
    return field_is_integer(field) && field->rollup != ROLLUP_KEY && field->rollup != ROLLUP_NONE;
}

static inline bool field_belongs_to(const struct field *field, const struct table *table)
{
    return (uintptr_t)field - (uintptr_t)table->fields < table->field_count * sizeof *field;
}

static inline int shape_ids_per_record(const struct shape *shape)
{
    return shape->key == &row_id_field ? ROW_IDS_PER_RECORD : 1;
}

// Whether its table's name is a view that unpacks it.
static inline bool shape_has_view(const struct shape *shape)
{
    return !shape->is_totals && shape->stored_name != shape->table->name;
}

static inline bool shape_is_compact(const struct shape *shape)
{
    return shape->physical_name != shape->stored_name;
}

// " WHERE ..." for the rows `t` of one block of records.
void append_in_block(sqlite3_str *sql, const struct shape *shape, long long block);

// SQL for the texts of the packs of the row `t`, joined.
void append_joined_packs(sqlite3_str *sql, const struct shape *shape);
