// How long each queue manager's trace was observed in each period. A page needs that to add rates
// up, since an object has no row for a period in which it was idle.
#pragma once

#include "cmd/report/results.h"

enum {
    MOST_ACCOUNTS = 32
};

// One for each table that has been asked for. Start from {0}.
struct accounts {
    const struct table *tables[MOST_ACCOUNTS];
    struct observed_time times[MOST_ACCOUNTS];
    size_t count;
};

// Reads the one that the report's rates are over, if it has any and that is not there yet. Every
// report of one set of accounts has the same periods.
bool accounts_add(struct accounts *accounts, sqlite3 *db, const struct report *report,
                  const struct selection *selection, struct error *error);

// NULL if there is none for it.
const struct observed_time *account_for(const struct accounts *accounts,
                                        const struct report *report);
void accounts_free(struct accounts *accounts);
