// Dynamic queues. MQ names one with a prefix and 16 hexadecimal digits, which are the clock at its
// creation. A queue counts as dynamic if it has such digits and either they are a time near its
// record's, or a task made it by opening a model.
#pragma once

#include "parsers/records/field.h"
#include "schema/sql.h"

// The first four digits of a clock count periods of 2^36 microseconds since 1900.
enum {
    DYNAMIC_NEAR_PERIODS = 113 // 90 days.
};

// SQL for the model of the row `t` of WQ; NULL if none is known.
#define MODEL_SQL "(SELECT MODEL FROM dynamic_queues WHERE NAME = t.BASE_NAME)"

static inline bool field_names_a_queue(const struct field *field)
{
    return field->dimension == DIMENSION_QUEUE || field->dimension == DIMENSION_OPEN_NAME;
}

// SQL for that field of the row `t`, or for a dynamic queue its prefix and a *. `placed` is the
// alias that has the row's BEGAN_US.
void append_folded_name(sqlite3_str *sql, const struct field *field, const char *placed);

// Notes the queues that records from this one on have made.
bool dynamic_queues_update(sqlite3 *db, int64_t first_record_id, struct error *error);

// Forgets those that the detail no longer names.
bool dynamic_queues_tidy(sqlite3 *db, struct error *error);
