// A tracked check's place among the others, and what it was able to judge.
#pragma once

#include "queries/engine/check/outcome.h"
#include "queries/engine/check/zones.h"

// A weekend, or a holiday of that queue manager.
#define IS_DAY_OFF_SQL(day, qmgr)                                                   \
    "(strftime('%w', " day ") IN ('0', '6') OR EXISTS (SELECT 1 FROM calendar_days" \
    " WHERE KIND = 'holiday' AND DATE = date(" day ") AND " qmgr " GLOB QMGR))"

struct results_of_rules {
    const struct outcome *outcomes; // In the rulebook's order.
    const struct survey *survey;
    const struct zones *zones;
};

struct night {
    char as_of[STAMP_SIZE];
    char *filters; // The selection's, as text that is the same for the same filters.
};

// Finds or makes the row of tracked_checks for a check of that selection.
bool night_place(sqlite3 *db, const struct selection *selection, char as_of[STAMP_SIZE],
                 struct error *error);

// Does that, and fills in tracked_rules. Free the night whether or not this succeeds.
bool night_begin(const struct check_request *request, const struct results_of_rules *results,
                 struct night *night, struct error *error);
void night_free(struct night *night);

// Whether the selection's filters on objects, and its shift, leave all of the finding's records in.
bool selection_holds_whole(const struct selection *selection, const struct finding *finding);
