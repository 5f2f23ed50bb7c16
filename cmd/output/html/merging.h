// How an object's rows of several periods become one, as a report's "merge" directives say.
// scripts/merge.js does that for whatever time the reader picks.
#pragma once

#include "cmd/output/sheet.h"

enum merge_kind {
    MERGE_NONE, // It is known only for each period.
    MERGE_SUM,
    MERGE_MAX,
    MERGE_MIN,
    MERGE_LAST,
    MERGE_SAME, // "*" if the periods differ.
    MERGE_MEAN, // Weighted by under[0].
    // The page works these two out from the merged sums.
    MERGE_RATIO, // factor * (over[0] + ...) / (under[0] + ...)
    MERGE_SHARE, // Of over[0], among the rows that have the same keys `under`.
    MERGE_KIND_COUNT,
};

extern const char *const merge_names[MERGE_KIND_COUNT];

enum {
    MOST_TERMS = 12
};

struct terms {
    size_t columns[MOST_TERMS], count;
    bool is_subtracted[MOST_TERMS];
};

struct merge {
    enum merge_kind kind;
    double factor;
    struct terms over, under;
};

// Fills in a merge for each column, which start as zero. False if the sheet cannot be merged: it
// has no such directive, or `*unclear` is the text of one that makes no sense.
bool merges_read(const struct sheet *sheet, struct merge *merges, const char **unclear);
