// Adds up what each record held. The tables that a record feeds share one stored row, and the view
// `coverage` has a row for each of them.
#pragma once

#include "schema/rollup/totals.h"

struct contents {
    uint16_t sections[TABLE_COUNT];
    bool is_idle;
};

// Whether it is a row of QMST for an interval with next to no puts and gets.
bool row_shows_idleness(const struct row *row, int64_t span);

struct coverage;

struct coverage *coverage_open(sqlite3 *db, struct error *error);

// `input` is any of the record's rows.
bool coverage_add(struct coverage *coverage, struct totalled_row input,
                  const struct contents *contents, struct error *error);

bool coverage_flush(struct coverage *coverage, struct error *error);
void coverage_close(struct coverage *coverage);
