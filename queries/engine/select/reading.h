// What a statement reads of each source, and from where it is to be read.
#pragma once

#include "queries/engine/model/mention.h"
#include "queries/engine/select/scan.h"
#include "queries/engine/select/source_columns.h"

struct source_use {
    struct source source;
    struct source_columns *columns; // NULL for a plain source.
    bool is_read[SOURCE_MAX_COLUMNS];
    enum store detail;  // STORE_ROWS or STORE_TOTALS.
    enum store summary; // STORE_ROWS if none is read.
};

struct reading {
    size_t count;
    struct source_use uses[SOURCE_COUNT];
    struct mentions mentions;
    char *select;         // With a name for each of those.
    char *result_columns; // Their names, each ending in a zero.
    size_t result_count;
    char unfiltered_table[64];  // One with SMF data that it reads past the sources; or empty.
    unsigned unfiltered_stores; // A bit for the kind of each such table.

    struct selection selection; // With `by` as the grain of `period`, and `from` as it applies.
    const struct selection *asked;
    enum store coverage_summary; // Where the covered time of summaries is.
    bool adds_days;              // Beside hourly summaries, the days that no longer have any.
};

static inline bool use_reads(const struct source_use *use, enum standard_column column)
{
    for (size_t i = 0; use->columns && i < STANDARD_COLUMN_COUNT; i++)
        if (use->columns->at[i].origin == ORIGIN_STANDARD &&
            use->columns->at[i].index == (int)column)
            return use->is_read[i];
    return false;
}

static inline bool use_is_cut(const struct reading *reading, const struct source_use *use)
{
    return reading->selection.shares_out && !use->source.is_unfiltered &&
           !use->source.is_of_suspects;
}

static inline bool is_first_of_its_records(const struct reading *reading, size_t use)
{
    for (size_t earlier = 0; earlier < use; earlier++)
        if (covering_table(reading->uses[earlier].source.table) ==
            covering_table(reading->uses[use].source.table))
            return false;
    return true;
}

// In microseconds; 0 if its buckets have no one length.
static inline int64_t bucket_length(struct bucket by)
{
    return by.grain == GRAIN_DAY ? DAY_US : by.minutes * MINUTE_US;
}
