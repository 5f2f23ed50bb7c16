// What all the rules come to: ranked findings, and for each rule whether it could be checked.
#pragma once

#include "queries/engine/check/outcome.h"
#include "queries/engine/check/zones.h"

struct diagnosis {
    const struct rulebook *rulebook;
    struct findings findings;
    struct outcome *outcomes; // One for each rule, in the rulebook's order.
    size_t outcome_count;
    struct survey survey; // What the selection holds.
    struct zones zones;
    bool is_tracked, only_new;
    int64_t silenced_count;              // Of findings.
    int64_t status_counts[STATUS_COUNT]; // With those that `only_new` leaves out.
};

// The rulebook has to outlive the diagnosis. Free that whether or not this succeeds. With a
// second connection to the same state, two rules run at a time.
bool diagnose(const struct check_request *request, sqlite3 *second, struct diagnosis *diagnosis,
              struct error *error);
void diagnosis_free(struct diagnosis *diagnosis);

// Those that call for attention: neither acknowledged nor resolved.
int64_t count_findings(const struct diagnosis *diagnosis, enum severity severity);
int64_t count_rules_asked(const struct diagnosis *diagnosis);
int64_t count_outcomes(const struct diagnosis *diagnosis, enum verdict verdict);
