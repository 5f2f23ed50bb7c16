// Which findings are in the same place, found through an index rather than by trying every pair.
// A queue goes with its structure, and anything with its queue manager.
#pragma once

#include "queries/engine/check/finding.h"

struct neighbour_search {
    // The rules whose findings count for a finding of this rule, for rule_is_among().
    const char *(*rules_for)(const struct rule *rule);
    // A further test, or NULL.
    bool (*accepts)(const struct finding *neighbour, const struct finding *finding);
};

// For each finding, the index of its gravest neighbour, or its own if it has none. Resolved
// findings have none and are none. Free the result; it is NULL when out of memory.
size_t *find_neighbours(const struct findings *findings, const struct neighbour_search *search);
