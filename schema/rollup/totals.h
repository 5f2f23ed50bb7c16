// Adds rows up while they are loaded, by their quarter hour and their key fields, so that reports
// read thousands of rows rather than millions.
#pragma once

#include "schema/load/row.h"

struct totals;

struct totalled_row {
    int64_t row_id;
    int64_t moment;
    struct placement placement;
    const struct value *header;
    int64_t names_id; // Of the task's WTID, for WQ and WTAS.
    const struct row *row;
    // Rows of an overflow record share a group only with each other, since they may yet take
    // another time. This is that record's id, or else 0.
    int64_t overflow_id;
    bool is_idle; // For coverage.
};

// Whether it is a row of QMST for an interval with next to no puts and gets.
bool row_shows_idleness(const struct row *row, int64_t span);

struct totals *totals_open(sqlite3 *db, const struct row_plan *plan, struct error *error);
bool totals_add(struct totals *totals, const struct totalled_row *input, struct error *error);

// For the totals of coverage. `last` is the last of a record's rows of that table.
bool totals_cover(struct totals *totals, struct totalled_row last, const struct table *table,
                  int64_t sections, struct error *error);

bool totals_flush(struct totals *totals, struct error *error);
void totals_close(struct totals *totals);
