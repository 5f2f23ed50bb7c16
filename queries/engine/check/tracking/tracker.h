// What the parts of tracking share: the check in hand, and its statements.
#pragma once

#include "queries/engine/check/tracking/night.h"

enum {
    MOST_STATEMENTS = 32
};

// After a failure, nothing more is done.
struct tracker {
    const struct check_request *request;
    const struct results_of_rules *results;
    struct night night;
    struct {
        const char *sql;
        sqlite3_stmt *statement;
    } prepared[MOST_STATEMENTS];
    struct error *error;
    bool ok;
};

// Runs a statement to its first row, which lasts until it is run again. NULL if there is none.
// `sql` is a constant, in which ?1 is the finding, ?2 the check, and `more` starts at ?3.
sqlite3_stmt *tracker_run(struct tracker *tracker, const char *sql, const char *id,
                          struct parameters more);

// The next row of such a statement, or NULL. Preparing a SELECT over sources ends all that are
// open.
sqlite3_stmt *tracker_next(struct tracker *tracker, sqlite3_stmt *rows);
void tracker_free(struct tracker *tracker);

// Whether the rule's header says `track WORD`.
bool rule_tracks(const struct rule *rule, const char *word);

// A finding with only the place that a row of tracked_findings gives, and that borrows its text.
// Its rule is NULL if the rulebook lacks it.
struct finding stored_finding(const struct tracker *tracker, sqlite3_stmt *row);
