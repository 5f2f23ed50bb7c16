// Which queue managers wrote records of each trace in the selected time.
#pragma once

#include "parsers/records/kinds.h"
#include "queries/engine/check/finding.h"
#include "queries/engine/jobs/jobs.h"
#include "queries/engine/select/extent.h"

struct surveyed {
    char qmgr[MEMBER_SIZE], qsg[MEMBER_SIZE];
    unsigned traces; // A bit for each, in the order of `traces`.
    uint64_t tables; // The same for `tables`.
};

struct survey {
    struct surveyed *qmgrs; // In order of name.
    size_t count, capacity;
    struct extent extent;
    struct extent whole; // If no queue manager is selected: that of the whole database.
};

// Free the survey whether or not this succeeds.
bool survey_take(struct connections connections, const struct selection *selection,
                 struct survey *survey, struct error *error);
void survey_free(struct survey *survey);

// NULL if it wrote nothing.
const struct surveyed *survey_find(const struct survey *survey, const char *qmgr);

// Its bit in `surveyed.traces`; 0 for NULL.
unsigned trace_bit(const struct trace *trace);

// Its bit in `surveyed.tables`; 0 for one that no trace writes.
uint64_t table_bit(const struct table *table);
