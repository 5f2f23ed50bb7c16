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
    int64_t names_id; // Of the task's WTID, or of the tables that are covered.
    const struct row *row;
    // Rows of an overflow record share a group only with each other, since they may yet take
    // another time. This is that record's id, or else 0.
    int64_t overflow_id;
};

struct totals *totals_open(sqlite3 *db, const struct row_plan *plan, struct error *error);
bool totals_add(struct totals *totals, const struct totalled_row *input, struct error *error);
bool totals_flush(struct totals *totals, struct error *error);
void totals_close(struct totals *totals);
