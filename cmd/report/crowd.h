// A time series of more objects than a page has room for. The page then gets each object's row for
// the whole time, from the report itself, and the periods of only the worst.
#pragma once

#include "cmd/report/results.h"

// Start with the first three set, and the rest zero.
struct crowd {
    sqlite3 *db;
    const struct report *report;
    const struct output *output;
    struct wholes wholes;
    size_t capacity;
    bool is_read;
    const struct report_column *key; // It names the objects.
    size_t column;                   // The place of that.
    char *names;                     // Of the objects that the selection has been narrowed to.
};

// Before the report runs. Where most of its rows would not fit, this narrows the selection to the
// worst objects, so that the other rows are never made.
bool crowd_narrow(struct crowd *crowd, struct selection *selection, struct error *error);

// After it has run. Gives the sheet its `wholes`, if it needs them. They last as long as the crowd.
bool crowd_complete(struct crowd *crowd, const struct selection *selection, struct results *results,
                    struct error *error);
void crowd_free(struct crowd *crowd);
