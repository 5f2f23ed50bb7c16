#include "schema/rollup/rebuild.h"

#include "schema/rollup/coverage.h"

#include <stdlib.h>

#define MOMENT_SQL(name)                                                                      \
    "coalesce(strftime('%%s', " name "_DATE || ' ' || substr(" name "_TIME, 1, 8)) * 1000000" \
    " + substr(" name "_TIME, 10), -1)"

struct rebuild {
    sqlite3 *db;
    int64_t block;
    struct row_plan plan;
    struct packed packed[SHAPE_MAX_FIELDS];
    struct row *made;
    struct coverage *coverage;
    struct contents contents[RECORDS_PER_BLOCK]; // Emptied when the record has been covered.
};

static bool is_null(sqlite3_stmt *row, int column)
{
    return sqlite3_column_type(row, column) == SQLITE_NULL;
}

// With no table, it takes the records that gave no row.
static sqlite3_stmt *select_claims(sqlite3 *db, const struct table *table, struct error *error)
{
    const bool has_start = table && table_has_column(table, HEADER_INTERVAL_START_DATE);
    struct shape shape;
    sqlite3_str *sql = sqlite3_str_new(db);
    sqlite3_str_appendf(
        sql, "SELECT r.RECORD_ID, SMF_TYPE, SUBTYPE, MOMENT_US, r.UTC_OFFSET_MINUTES, %s, ",
        table && table_has_column(table, HEADER_INTERVAL_US) ? "INTERVAL_US" : "NULL");
    sqlite3_str_appendf(sql, has_start ? MOMENT_SQL("INTERVAL_START") ", " : "-1, ");
    sqlite3_str_appendf(sql,
                        table == &wtas_table
                            ? MOMENT_SQL("WTAS_INTERVAL_START") ", " MOMENT_SQL("WTAS_INTERVAL_END")
                            : "-1, -1");
    if (!table) {
        sqlite3_str_appendall(sql, " FROM records AS r WHERE BEGAN_US IS NULL");
        return sql_prepare_built(db, sql, error);
    }
    shape_of_rows(table, &shape);
    sqlite3_str_appendf(
        sql, " FROM \"%w\" AS t CROSS JOIN records AS r USING (RECORD_ID) WHERE BEGAN_US IS NULL",
        shape.stored_name);
    return sql_prepare_built(db, sql, error);
}

static bool place_records(sqlite3 *db, const struct table *table, struct error *error)
{
    sqlite3_stmt *update = sql_prepare(db,
                                       "UPDATE records SET (BEGAN_US, ENDED_US, SPAN_US, "
                                       "ZONE_MINUTES, SUSPICION) = (?, ?, ?, ?, ?)"
                                       " WHERE RECORD_ID = ?",
                                       NO_PARAMETERS, error);
    sqlite3_stmt *row = update ? select_claims(db, table, error) : NULL;
    bool ok = true;
    while (sql_next(row, &ok, error)) {
        const struct record_kind *kind =
            record_kind_of(sqlite3_column_int(row, 1), sqlite3_column_int(row, 2));
        const struct time_claims claims = {
            .kind = kind ? kind : table_kind(&ams_table), // Whose type the site chooses.
            .written = sqlite3_column_int64(row, 3),
            .has_utc_offset = !is_null(row, 4),
            .utc_offset_minutes = sqlite3_column_int(row, 4),
            .has_interval = !is_null(row, 5),
            .interval_us = sqlite3_column_int64(row, 5),
            .interval_start = sqlite3_column_int64(row, 6),
            .task_start = sqlite3_column_int64(row, 7),
            .task_end = sqlite3_column_int64(row, 8),
        };
        const struct placement placement = placement_of(&claims);
        struct value values[PLACEMENT_COLUMN_COUNT + 2] = {
            [PLACEMENT_COLUMN_COUNT] = value_string(placement.suspicion), sql_column(row, 0)};
        placement_values(&placement, values);
        ok = sql_repeat(update, (struct parameters){values, COUNT_OF(values)}, NULL, error);
    }
    sqlite3_finalize(row);
    sqlite3_finalize(update);
    return ok;
}

static void append_plain_columns(sqlite3_str *sql, const struct row_plan *plan)
{
    for (size_t i = 0; i < plan->plain_count; i++) {
        const struct field *field = plan->plain[i];
        if (field_is_measure(field) || field->rollup == ROLLUP_KEY)
            sqlite3_str_appendf(sql, ", t.\"%w\"", field->column);
        else
            sqlite3_str_appendall(sql, ", NULL");
    }
}

enum {
    PLACEMENT_AT = 3,
    HEADER_AT = PLACEMENT_AT + PLACEMENT_COLUMN_COUNT + 1,
    FIELDS_AT = HEADER_AT + HEADER_COLUMN_COUNT,
};

// The rows of an overflow record have the time of their task.
static sqlite3_stmt *select_rows(const struct rebuild *rebuild, bool with_fields,
                                 struct error *error)
{
    const struct table *table = rebuild->plan.table;
    struct shape shape;
    shape_of_rows(table, &shape);
    sqlite3_str *sql = sqlite3_str_new(rebuild->db);
    if (shape.key == &row_id_field)
        sqlite3_str_appendall(sql, "SELECT t.ROW_ID");
    else
        sqlite3_str_appendf(sql, "SELECT t.TASK_ID * %d + %d", ROW_IDS_PER_RECORD,
                            table == &wtas_table);
    sqlite3_str_appendall(
        sql,
        ", r.MOMENT_US, (SELECT o.RECORD_ID FROM overflows AS o WHERE o.RECORD_ID = t.RECORD_ID),"
        " BEGAN_US, ENDED_US, SPAN_US, ZONE_MINUTES, SUSPICION");
    for (enum header_column column = HEADER_DATE; column < HEADER_COLUMN_COUNT; column++) {
        const enum header_column own =
            column == HEADER_QMGR && !table_is_mq(table) ? HEADER_SUBSYSTEMID : column;
        sqlite3_str_appendf(sql, table_has_column(table, own) ? ", t.%s" : ", NULL",
                            header_fields[own].column);
    }
    if (with_fields) {
        append_plain_columns(sql, &rebuild->plan);
        sqlite3_str_appendall(sql, table_is_of_tasks(table)
                                       ? ", (SELECT " NAMES_ID
                                         " FROM packed_tasks AS id WHERE id.TASK_ID = t.TASK_ID), "
                                       : ", 0, ");
        append_joined_packs(sql, &shape);
    }
    sqlite3_str_appendall(sql, " FROM (");
    append_shape_select(sql, &shape, DECODE_NOTHING);
    sqlite3_str_appendf(sql, ") AS t CROSS JOIN records AS r ON r.RECORD_ID = t.%s",
                        table_is_of_tasks(table) ? "TASK_ID" : "RECORD_ID");
    append_in_block(sql, &shape, rebuild->block);
    sqlite3_str_appendf(sql, " ORDER BY t.%s", shape.key->column);
    return sql_prepare_built(rebuild->db, sql, error);
}

static struct totalled_row read_row(sqlite3_stmt *row, struct value header[HEADER_COLUMN_COUNT])
{
    for (int i = 0; i < HEADER_COLUMN_COUNT; i++)
        header[i] = sql_column(row, HEADER_AT + i);
    return (struct totalled_row){
        .row_id = sqlite3_column_int64(row, 0),
        .moment = sqlite3_column_int64(row, 1),
        .overflow_id = sqlite3_column_int64(row, 2),
        .placement =
            {
                .began = sqlite3_column_int64(row, PLACEMENT_AT),
                .ended = sqlite3_column_int64(row, PLACEMENT_AT + 1),
                .span = sqlite3_column_int64(row, PLACEMENT_AT + 2),
                .has_zone = !is_null(row, PLACEMENT_AT + 3),
                .zone_minutes = sqlite3_column_int(row, PLACEMENT_AT + 3),
                .suspicion = is_null(row, PLACEMENT_AT + 4) ? NULL : "",
            },
        .header = header,
    };
}

static void read_fields(struct rebuild *rebuild, sqlite3_stmt *row, struct totalled_row *input)
{
    struct row *made = rebuild->made;
    int column = FIELDS_AT;
    *made = (struct row){.plan = &rebuild->plan, .packed = rebuild->packed};
    for (size_t i = 0; i < made->plan->plain_count; i++)
        made->plain[i] = sql_column(row, column++);
    input->names_id = sqlite3_column_int64(row, column);
    made->packed_count = packs_read(made->plan, sql_text(row, column + 1), rebuild->packed);
    input->row = made;
}

static bool count_sections(struct rebuild *rebuild, size_t index, struct error *error)
{
    struct shape shape;
    shape_of_rows(tables[index], &shape);
    sqlite3_str *sql = sqlite3_str_new(rebuild->db);
    sqlite3_str_appendf(sql, "SELECT t.%s / %d FROM \"%w\" AS t", shape.key->column,
                        shape_ids_per_record(&shape), shape.stored_name);
    append_in_block(sql, &shape, rebuild->block);
    sqlite3_stmt *row = sql_prepare_built(rebuild->db, sql, error);
    bool ok = true;
    while (sql_next(row, &ok, error))
        rebuild->contents[sqlite3_column_int64(row, 0) % RECORDS_PER_BLOCK].sections[index]++;
    sqlite3_finalize(row);
    return ok;
}

static bool add_table(struct rebuild *rebuild, const struct table *table, struct error *error)
{
    row_plan_init(&rebuild->plan, table);
    const bool has_totals = table_has_totals(table);
    struct totals *totals = has_totals ? totals_open(rebuild->db, &rebuild->plan, error) : NULL;
    const bool with_fields = has_totals || table == &qmst_table;
    sqlite3_stmt *row = totals || !has_totals ? select_rows(rebuild, with_fields, error) : NULL;
    bool ok = true;
    while (sql_next(row, &ok, error)) {
        struct value header[HEADER_COLUMN_COUNT];
        struct totalled_row input = read_row(row, header);
        struct contents *contents =
            &rebuild->contents[input.row_id / ROW_IDS_PER_RECORD % RECORDS_PER_BLOCK];
        if (with_fields) {
            read_fields(rebuild, row, &input);
            contents->is_idle = row_shows_idleness(input.row, input.placement.span);
        }
        ok = (!contents->sections[rebuild->plan.index] ||
              coverage_add(rebuild->coverage, input, contents, error)) &&
             (!totals || totals_add(totals, &input, error));
        *contents = (struct contents){0};
    }
    sqlite3_finalize(row);
    ok = ok && (!totals || totals_flush(totals, error));
    totals_close(totals);
    return ok;
}

bool rebuild_placements(sqlite3 *db, struct error *error)
{
    bool ok = place_records(db, &wtas_table, error);
    for (size_t i = 0; ok && i < TABLE_COUNT; i++)
        ok = table_is_of_tasks(tables[i]) || place_records(db, tables[i], error);
    return ok && place_records(db, NULL, error);
}

static bool refill_block(struct rebuild *rebuild, struct error *error)
{
    sqlite3_str *sql = sqlite3_str_new(rebuild->db);
    for (size_t i = 0; i < COUNT_OF(totalled_tables); i++) {
        struct shape shape;
        shape_of_totals(totalled_tables[i], &shape);
        sqlite3_str_appendf(sql, ";DELETE FROM \"%w\" AS t", shape.physical_name);
        append_in_block(sql, &shape, rebuild->block);
    }
    bool ok = sql_run_built(rebuild->db, sql, NO_PARAMETERS, error);
    for (size_t i = 0; ok && i < TABLE_COUNT; i++)
        ok = count_sections(rebuild, i, error);
    // QMST is first, since it says whether its record is of an idle interval.
    ok = ok && add_table(rebuild, &qmst_table, error);
    for (size_t i = 0; ok && i < TABLE_COUNT; i++)
        ok = tables[i] == &qmst_table || tables[i] == &wtid_table ||
             add_table(rebuild, tables[i], error);
    return ok && coverage_flush(rebuild->coverage, error);
}

bool rebuild_totals(sqlite3 *db, int64_t block, struct error *error)
{
    struct rebuild *rebuild = calloc(1, sizeof *rebuild);
    if (!rebuild)
        return fail_memory(error);
    rebuild->db = db;
    rebuild->block = block;
    rebuild->made = malloc(sizeof(struct row) + SHAPE_MAX_FIELDS * sizeof(struct value));
    rebuild->coverage = coverage_open(db, error);
    const bool ok =
        rebuild->coverage && (rebuild->made || fail_memory(error)) && refill_block(rebuild, error);
    coverage_close(rebuild->coverage);
    free(rebuild->made);
    free(rebuild);
    return ok;
}

bool each_block(sqlite3 *db, const char *ids, const struct block_work *work, struct error *error)
{
    char next_sql[128];
    sqlite3_snprintf(sizeof next_sql, next_sql,
                     "SELECT min(RECORD_ID) / ?1 FROM \"%w\" WHERE RECORD_ID >= ?1 * ?2", ids);
    for (int64_t from = 0;;) {
        int64_t block = -1;
        if (!sql_integer(db, next_sql,
                         PARAMETERS(value_integer(RECORDS_PER_BLOCK), value_integer(from)), &block,
                         error))
            return false;
        if (block < 0)
            return true;
        if (!work->run(db, block, error))
            return false;
        if (work->done)
            work->done(work->context);
        from = block + 1;
    }
}
