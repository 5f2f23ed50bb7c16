// The account of each dump: what was read, stored, passed over and damaged.
#pragma once

#include "parsers/records/record.h"
#include "schema/sql.h"

// SQL for whether two rows of dumps seem to be of one dump, wherever its file then stood.
#define FILE_NAME_SQL(dump)                                                                     \
    "substr(" dump ".NAME, 1 + length(rtrim(" dump ".NAME, replace(replace(" dump ".NAME, '/'," \
    " ''), '\\', ''))))"
#define IS_SAME_DUMP_SQL(one, other)                                          \
    "(" one ".RECORDS_READ, " one                                             \
    ".PASSED_OVER, " FILE_NAME_SQL(one) ") = (" other ".RECORDS_READ, " other \
                                        ".PASSED_OVER, " FILE_NAME_SQL(other) ")"

struct tally {
    int64_t read, stored, duplicates, passed_over, unplaced;
};

// Start from {.db = ...}.
struct ledger {
    sqlite3 *db;
    int64_t dump_id; // 0 before the first dump.
    struct tally tally;
    sqlite3_str *repeated;                 // The ranges of ids before the present one.
    int64_t first_repeated, last_repeated; // 0 for none.
    struct unplaced_day {
        int64_t day, records;
    } * unplaced;
    size_t unplaced_count, unplaced_capacity;
    // Counts on their way to the notices table.
    struct notice {
        int type, subtype;
        const char *reason;
        const struct table *table;
        int64_t records;
    } notices[256];
};

// Beginning a dump ends the one before.
bool ledger_begin_dump(struct ledger *ledger, const char *name, const char *form,
                       struct error *error);
bool ledger_end_dump(struct ledger *ledger, struct error *error);

// Counts a record, and notes it if it is passed over or has a section longer than we know.
bool ledger_count(struct ledger *ledger, const struct record *record, struct error *error);

// The reason has to be a constant.
bool ledger_note(struct ledger *ledger, const struct record *record, const char *reason,
                 struct error *error);

// Counts a duplicate of that stored record.
void ledger_repeat(struct ledger *ledger, int64_t record_id);

// Counts a record that the summaries of that day may or may not hold.
bool ledger_unplaced(struct ledger *ledger, int64_t day, struct error *error);

void ledger_close(struct ledger *ledger);

bool ledger_damage(struct ledger *ledger, uint64_t offset, uint64_t length, const char *reason,
                   struct error *error);
