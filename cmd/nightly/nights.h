// Which nights are still to be checked, and to get their page.
#pragma once

#include "cmd/nightly/job.h"

// Whether a row of `records` has come since their nights were last noted.
#define IS_NEW_SQL "DUMP_ID > (SELECT coalesce(max(LAST_DUMP_ID), 0) FROM nightly_nights)"

// Makes the check of a night due if it has records that no earlier call saw.
bool note_new_records(sqlite3 *db, struct error *error);

// Also makes due the last night, and the first of each stretch with no records, whose checks tell
// of the silence.
bool note_due_nights(sqlite3 *db, int64_t last_night, struct error *error);

struct due_night {
    int64_t day; // 0 for none.
    bool needs_check;
};

// The first after `night->day`, up to the last night.
bool next_due_night(sqlite3 *db, int64_t last_night, struct due_night *night, struct error *error);

bool note_checked(sqlite3 *db, int64_t day, const char *as_of, struct error *error);
bool note_finished(sqlite3 *db, int64_t day, struct error *error);

// Raises a number of days to keep, so that it covers every night that has records to be checked.
bool spare_unchecked(sqlite3 *db, int64_t *days, struct error *error);
