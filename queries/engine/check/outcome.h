// Checking one rule: whether it could be checked, and where.
#pragma once

#include "queries/engine/check/rule_run.h"

enum verdict {
    VERDICT_CLEAR,
    VERDICT_TRIPPED, // Even if its findings were then silenced or overtaken.
    VERDICT_NOT_CHECKED,
    VERDICT_NOT_ASKED, // The user has named other rules.
};

struct outcome {
    const struct rule *rule;
    enum verdict verdict;
    // Where a rule was checked, the queue managers that it missed for lack of data, or NULL.
    char *unchecked_qmgrs;
    // Why it was not checked, everywhere, on those or for part of the time, and what to do about
    // that. Else NULL.
    char *reason, *remedy;
    bool is_inapplicable; // Its records lack what a filter names.
    int64_t later_start;  // Where it began, if the detail of the time before is pruned. Else 0.
};

// Runs `outcome->rule` if it can be run, and adds its findings. Free the outcome whether or not
// this succeeds.
bool check_rule(const struct check_request *request, const struct survey *survey,
                struct harvest *harvest, struct outcome *outcome, struct error *error);
void outcome_free(struct outcome *outcome);

// Whether the rule had data from each of a list of queue managers.
bool outcome_has_judged(const struct outcome *outcome, const struct survey *survey,
                        const char *members);
