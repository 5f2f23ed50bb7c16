// A time series of more objects than a page has room for. The page then gets each object's row for
// the whole time, from the report itself, and the periods of only the worst.
#pragma once

#include "cmd/report/results.h"
#include "parsers/records/kinds.h"

enum {
    CROWD_SOURCES = 2 // Queue accounting and queue statistics.
};

// How large the time series of queues would be, from each trace that has them.
struct census {
    struct {
        const struct trace *trace;
        int64_t rows, queues;
    } sources[CROWD_SOURCES];
};

bool census_take(sqlite3 *db, const struct selection *selection, struct census *census,
                 struct error *error);

// Start with the first three set, and the rest zero.
struct crowd {
    sqlite3 *db;
    const struct report *report;
    const struct output *output;
    struct wholes wholes;
    size_t capacity;
    bool is_read;
    char *names[MAX_PATTERNS]; // Of the queues that the selection has been narrowed to.
    size_t name_count;
};

// Before the report runs. Where the census shows that most of its rows would not fit, this narrows
// the selection to the worst queues, so that the other rows are never made.
bool crowd_narrow(struct crowd *crowd, const struct census *census, struct selection *selection,
                  struct error *error);

// After it has run. Gives the sheet its `wholes`, if it needs them. They last as long as the crowd.
bool crowd_complete(struct crowd *crowd, const struct selection *selection, struct results *results,
                    struct error *error);
void crowd_free(struct crowd *crowd);
