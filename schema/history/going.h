// The records that a prune is about to take out of the detail. They are listed in temp.going, with
// RECORD_ID and DAY, the day in which reports count them.
#pragma once

#include "schema/shape.h"
#include "schema/sql.h"

// The time by which reports select the record `task`. A suspect one has only its header's.
#define POSITION_SQL \
    "iif(task.SPAN_US IS NULL, task.MOMENT_US, (task.BEGAN_US + task.ENDED_US) / 2)"

// In the condition `own` is a row of records, and `task` the one whose time it has: for an overflow
// record its task's, and else the same.
bool going_choose(sqlite3 *db, const char *condition, struct parameters parameters,
                  struct error *error);

// A condition on the row `t` of a stored table. A row of totals goes by its first record.
void append_is_going(sqlite3_str *sql, const struct shape *shape);

bool going_remove(sqlite3 *db, struct error *error);
