// What a check is asked to do, and the statements that follow from that.
#pragma once

#include "queries/engine/check/tuning.h"
#include "queries/engine/select/statement.h"

struct check_request {
    sqlite3 *db;
    const struct rulebook *rulebook;
    const struct selection *selection;
    enum baseline_kind baseline_kind;
    struct window baseline; // Empty unless the user has named one.
    bool is_tracked;        // The caller then holds a write transaction.
    bool only_new;
};

// The selected time; an end that is not given is open.
struct window checked_window(const struct selection *selection);

// With that bucket, and with neither queue managers nor queues merged.
struct selection unmerged(const struct selection *selection, struct bucket by);

// Whole days, from the one that holds `from` to the one after the selected time.
struct selection days_around(const struct selection *selection, int64_t from);

// The first moment of which prune has kept the "detail", or "hourly" summaries; 0 if it has all.
bool read_horizon(sqlite3 *db, const char *grain, int64_t *moment, struct error *error);

// Ready to step: a SELECT over sources, with the rule's bucket and thresholds. A tuning of NULL is
// the usual one.
sqlite3_stmt *rule_prepare(const struct check_request *request, const struct rule *rule,
                           const char *select, const struct tuning *tuning, struct error *error);

// The same with something wrapped around the SELECT, once its columns are known.
sqlite3_stmt *rule_prepare_finished(const struct check_request *request, const struct rule *rule,
                                    const char *select, finisher *finish,
                                    const struct tuning *tuning, struct error *error);

// rule_prepare() over another selection than the rule's own.
sqlite3_stmt *rule_prepare_over(const struct check_request *request, const struct rule *rule,
                                const char *select, struct selection selection,
                                const struct tuning *tuning, struct error *error);

// The rule's "only-if" only saves time, so this is true wherever that cannot run.
bool rule_may_trip(const struct check_request *request, const struct rule *rule,
                   const struct tuning *tuning);
