// As much of a sheet as a page holds. That is usually all of it. Of a longer list it is the first
// rows, and of a longer time series every period of the worst objects.
#pragma once

#include "cmd/output/badness.h"
#include "cmd/output/html/tally.h"
#include "cmd/output/spool.h"

struct row_list {
    struct value **rows;
    size_t count, capacity;
};

struct excerpt {
    struct judge judge;
    size_t limit, row_count;
    struct row_list rows;
    struct tally objects;
    struct spool spool;
};

// `limit` is the most rows that it keeps. Free the excerpt whether or not these succeed.
void excerpt_start(struct excerpt *excerpt, struct judge judge, size_t limit);
bool excerpt_add(struct excerpt *excerpt, const struct value *values, struct error *error);
bool excerpt_finish(struct excerpt *excerpt, struct error *error);
void excerpt_free(struct excerpt *excerpt);

static inline bool is_time_series(const struct judge *judge)
{
    return judge->sheet->period_secs != 0 && judge->period_column != NO_COLUMN;
}
