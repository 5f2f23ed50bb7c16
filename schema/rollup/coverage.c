#include "schema/rollup/coverage.h"

#include "schema/load/names.h"

#include <stdlib.h>

struct coverage {
    sqlite3 *db;
    struct row_plan plan;
    struct names *names;
    struct totals *totals;
    struct row *row;
};

// A real queue manager with no applications still makes some 17 gets a minute.
bool row_shows_idleness(const struct row *row, int64_t span)
{
    if (row->plan->table != &qmst_table || span <= 0)
        return false;
    static const char *const columns[] = {"PUT", "PUT1", "GET"};
    int64_t calls[COUNT_OF(columns)];
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        const struct value value =
            row->plain[row_plan_position(row->plan, table_field(&qmst_table, columns[i]))];
        if (value.type != VALUE_INTEGER || (uint64_t)value.integer > UINT32_MAX)
            return false;
        calls[i] = value.integer;
    }
    return (calls[0] + calls[1]) * MINUTE_US <= 2 * span && calls[2] * MINUTE_US <= 30 * span;
}

struct coverage *coverage_open(sqlite3 *db, struct error *error)
{
    struct coverage *coverage = calloc(1, sizeof *coverage);
    if (!coverage) {
        (void)fail_memory(error);
        return NULL;
    }
    struct shape shape;
    shape_of_totals(&coverage_table, &shape);
    const struct names_table names = names_table_of(&shape);
    coverage->db = db;
    row_plan_init(&coverage->plan, &coverage_table);
    coverage->row = calloc(1, sizeof(struct row) + COVERAGE_FIELD_COUNT * sizeof(struct value));
    if ((coverage->row || fail_memory(error)) &&
        (coverage->names = names_open(db, &names, error)) &&
        (coverage->totals = totals_open(db, &coverage->plan, error))) {
        coverage->row->plan = &coverage->plan;
        return coverage;
    }
    coverage_close(coverage);
    return NULL;
}

// The tables are named as a JSON object, with the sections that each has for one of SECTIONS. A
// table alone has 1 there, so that records merge however many sections they have.
static bool name_tables(struct coverage *coverage, const struct contents *contents, int64_t *id,
                        int64_t *sections, struct error *error)
{
    size_t count = 0;
    for (size_t i = 0; i < TABLE_COUNT; i++)
        count += contents->sections[i] > 0;
    char text[TABLE_COUNT * 32];
    char *out = text;
    for (size_t i = 0; i < TABLE_COUNT; i++) {
        if (!contents->sections[i])
            continue;
        const size_t length = strlen(tables[i]->name);
        *out++ = ',';
        *out++ = '"';
        out = (char *)memcpy(out, tables[i]->name, length) + length;
        *out++ = '"';
        *out++ = ':';
        out = put_number(out, count > 1 ? contents->sections[i] : 1);
        *sections = count > 1 ? 1 : contents->sections[i];
    }
    if (count == 0)
        return true;
    text[0] = '{';
    *out++ = '}';
    const struct value name = value_text(text, (size_t)(out - text));
    return names_find(coverage->names, &name, id, error);
}

static bool add_tables(struct coverage *coverage, struct totalled_row input,
                       const struct contents *contents, struct error *error)
{
    size_t first = 0;
    int64_t sections = 0;
    if (!name_tables(coverage, contents, &input.names_id, &sections, error))
        return false;
    if (sections == 0)
        return true;
    while (!contents->sections[first])
        first++;
    const struct table *table = tables[first];
    int64_t from = input.placement.began;
    int64_t to = input.placement.ended;
    if (!input.placement.span && table_kind(table)->timing != TIMING_INTERVAL) {
        const int64_t quarter = TOTALS_MINUTES * MINUTE_US;
        from = floor_divide(placement_middle(&input.placement), quarter) * quarter;
        to = from + quarter;
    }
    const bool shows_time = to > from && !input.overflow_id && !input.placement.suspicion;
    const int64_t record = input.row_id / ROW_IDS_PER_RECORD;
    struct value *values = coverage->row->plain;
    values[COVERAGE_LAST_RECORD_ID] = value_integer(record);
    values[COVERAGE_SECTIONS] = value_integer(sections);
    values[COVERAGE_COVERED_US] = table_has_column(table, HEADER_INTERVAL_US)
                                      ? input.header[HEADER_INTERVAL_US]
                                      : value_null();
    values[COVERAGE_ON_FROM_US] = shows_time ? value_integer(from) : value_null();
    values[COVERAGE_ON_TO_US] = shows_time ? value_integer(to) : value_null();
    values[COVERAGE_IS_IDLE] = value_integer(contents->is_idle);
    input.row = coverage->row;
    input.row_id = record * ROW_IDS_PER_RECORD + (table == &wq_table);
    return totals_add(coverage->totals, &input, error);
}

// WQ is covered apart, since tasks differ in their number of queues. An overflow record makes no
// task of its own.
bool coverage_add(struct coverage *coverage, struct totalled_row input,
                  const struct contents *contents, struct error *error)
{
    const size_t wq = table_index(&wq_table);
    struct contents others = *contents;
    struct contents queues = {0};
    queues.sections[wq] = contents->sections[wq];
    others.sections[wq] = 0;
    return (input.overflow_id || add_tables(coverage, input, &others, error)) &&
           (!queues.sections[wq] || add_tables(coverage, input, &queues, error));
}

bool coverage_flush(struct coverage *coverage, struct error *error)
{
    return totals_flush(coverage->totals, error) &&
           sql_run(coverage->db,
                   "INSERT OR IGNORE INTO packed_coverage_tables SELECT NAMES_ID, key, value"
                   " FROM packed_coverage_names, json_each(TABLE_NAME) WHERE NAMES_ID >"
                   " (SELECT coalesce(max(NAMES_ID), 0) FROM packed_coverage_tables)",
                   NO_PARAMETERS, error);
}

void coverage_close(struct coverage *coverage)
{
    if (!coverage)
        return;
    totals_close(coverage->totals);
    names_close(coverage->names);
    free(coverage->row);
    free(coverage);
}
