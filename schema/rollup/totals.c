#include "schema/rollup/totals.h"

#include "schema/rollup/accumulator.h"

#include <stdlib.h>

// About ten years in microseconds, and more than any count. A negative value is beyond it too.
#define CREDIBLE_MAX UINT64_C(300000000000000)

// The columns that come from no field of a record.
enum {
    OWN_ROW_ID,
    OWN_DATE,
    OWN_TIME,
    OWN_LAST_TIME,
    OWN_ROW_COUNT,
    OWN_PLACEMENT,
    OWN_IS_APART = OWN_PLACEMENT + PLACEMENT_COLUMN_COUNT,
    OWN_WRITTEN_IN,
    OWN_PLACED_IN,
    OWN_COMPANY,
    OWN_NAMES_ID,
    OWN_COUNT,
};

static const struct rolled_column own_columns[OWN_COUNT] = {
    {"ROW_ID", .rollup = ROLLUP_MIN},
    {"DATE", ROLLUP_MIN, .shown = SHOWN_AS_DATE},
    {"TIME", ROLLUP_MIN, .shown = SHOWN_AS_TIME},
    {"LAST_TIME", ROLLUP_MAX, SHOWN_AS_TIME, .repeats = OWN_TIME},
    {"ROW_COUNT", .rollup = ROLLUP_DEFAULT},
    {"BEGAN_US", .rollup = ROLLUP_MIN},
    {"ENDED_US", .rollup = ROLLUP_MAX},
    {"SPAN_US", .rollup = ROLLUP_KEY},
    {"ZONE_MINUTES", .rollup = ROLLUP_KEY},
    {"IS_APART", .rollup = ROLLUP_KEY},
    {.rollup = ROLLUP_KEY},
    {.rollup = ROLLUP_KEY},
    {.rollup = ROLLUP_KEY},
    {NAMES_ID, .rollup = ROLLUP_KEY},
};

struct totals {
    const struct row_plan *plan;
    struct accumulator *accumulator;
    size_t count, measure_count;
    struct feeder feeders[SHAPE_MAX_FIELDS];
    size_t measures[SHAPE_MAX_FIELDS]; // Their positions in a row.
};

struct totals *totals_open(sqlite3 *db, const struct row_plan *plan, struct error *error)
{
    struct totals *totals = calloc(1, sizeof *totals);
    if (!totals) {
        (void)fail_memory(error);
        return NULL;
    }
    struct shape shape;
    struct rolled_column columns[SHAPE_MAX_FIELDS];
    shape_of_totals(plan->table, &shape);
    memcpy(columns, own_columns, sizeof own_columns);
    if (plan->table != &coverage_table)
        columns[OWN_TIME].shown = columns[OWN_LAST_TIME].shown = SHOWN_AS_SECOND;
    totals->plan = plan;
    totals->count = OWN_COUNT;
    for (size_t i = 0; i < shape.field_count; i++) {
        const struct field *field = shape.fields[i];
        const struct feeder feeder = row_plan_feeder(plan, field);
        const enum form form = form_of(&shape, field);
        if (!form_has_column(form) || feeder.origin == FROM_OWN ||
            (feeder.origin == FROM_HEADER && feeder.position < HEADER_LPAR))
            continue;
        if (feeder.origin == FROM_ROW && field_is_measure(field))
            totals->measures[totals->measure_count++] = feeder.position;
        totals->feeders[totals->count] = feeder;
        columns[totals->count] = (struct rolled_column){
            field->column, .rollup = feeder.origin == FROM_HEADER ? ROLLUP_KEY : field->rollup,
            .repeats = form == FORM_REPEAT ? totals->count + 1 : 0};
        totals->count++;
    }
    totals->accumulator =
        accumulator_open(db, shape.physical_name, columns, totals->count, plan, error);
    if (totals->accumulator)
        return totals;
    free(totals);
    return NULL;
}

void totals_close(struct totals *totals)
{
    if (totals)
        accumulator_close(totals->accumulator);
    free(totals);
}

// Such a row shares its totals with no other, so that a report can set it aside by its values.
static bool has_impossible_value(const struct totals *totals, const struct totalled_row *input)
{
    const struct row *row = input->row;
    const int64_t length = input->placement.ended - input->placement.began;
    bool found = false;
    for (size_t i = 0; i < totals->measure_count; i++) {
        const struct value *value = &row->plain[totals->measures[i]];
        found |= value->type == VALUE_INTEGER && (uint64_t)value->integer > CREDIBLE_MAX;
    }
    for (const struct packed *entry = row->packed; entry < row->packed + row->packed_count; entry++)
        found |= (uint64_t)entry->value > CREDIBLE_MAX ||
                 (entry->field->pack == PACK_LATCHES && entry->field->kind == KIND_DURATION &&
                  entry->value > (length ? length : DAY_US));
    return found;
}

// Totals never serve a bucket shorter than a quarter hour, so an interval that lies within one need
// not be kept. Coverage serves every bucket.
static int64_t kept_span(const struct totals *totals, const struct placement *placement)
{
    return totals->plan->table == &coverage_table ||
                   interval_crosses(placement->began, placement->ended, TOTALS_MINUTES * MINUTE_US)
               ? placement->span
               : 0;
}

// Records merge if they keep the same interval, or keep none and lie in the same quarter hour.
bool totals_add(struct totals *totals, const struct totalled_row *input, struct error *error)
{
    const int64_t quarter = TOTALS_MINUTES * MINUTE_US;
    struct placement placement = input->placement;
    const bool is_apart = placement.suspicion || (totals->plan->table != &coverage_table &&
                                                  has_impossible_value(totals, input));
    placement.span = kept_span(totals, &placement);
    struct value values[SHAPE_MAX_FIELDS];
    values[OWN_ROW_ID] = value_integer(input->row_id);
    values[OWN_DATE] = values[OWN_TIME] = values[OWN_LAST_TIME] = value_integer(input->moment);
    values[OWN_ROW_COUNT] = value_integer(1);
    placement_values(&placement, &values[OWN_PLACEMENT]);
    values[OWN_IS_APART] = value_integer(is_apart);
    values[OWN_WRITTEN_IN] = value_integer(floor_divide(input->moment, quarter));
    values[OWN_PLACED_IN] = value_integer(
        placement.span ? placement.began : floor_divide(placement_middle(&placement), quarter));
    values[OWN_COMPANY] = value_integer(is_apart ? -input->row_id : input->overflow_id);
    values[OWN_NAMES_ID] = value_integer(input->names_id);
    for (size_t i = OWN_COUNT; i < totals->count; i++) {
        const struct feeder feeder = totals->feeders[i];
        values[i] =
            (feeder.origin == FROM_ROW ? input->row->plain : input->header)[feeder.position];
    }
    const struct rolled_row row = {values, 0, input->row->packed, input->row->packed_count};
    return accumulator_add(totals->accumulator, &row, error);
}

bool totals_flush(struct totals *totals, struct error *error)
{
    return accumulator_flush(totals->accumulator, error);
}
