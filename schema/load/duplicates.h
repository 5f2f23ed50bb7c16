// Tells whether the database already holds a record. Identical MQ records are one record. Other
// products can really write the same twice, so each of their stored records answers for at most one
// record of the dump being read.
#pragma once

#include "schema/shape.h"
#include "schema/sql.h"

// Keys start with the header's second, so that a night's records lie together in the index.
#define LOOKUP_SECOND (INT64_C(1) << 28)

struct fingerprint {
    int64_t lookup;
    int64_t task_lookup; // The lookup that its task's 116/1 would have in this second.
    uint8_t digest[16];
};

struct fingerprint fingerprint_of(const struct record *record);

enum {
    RECENT_RECORDS = 4096
};

// Start from {0}.
struct duplicates {
    sqlite3_stmt *find;
    int64_t last_id;     // The largest from before this dump.
    uint8_t *claimed;    // A bit for each of those records.
    int64_t last_lookup; // The largest in the table, but for the recent records.
    // Where the search for a lookup got to, so that many identical records take linear time.
    struct {
        struct fingerprint fingerprint;
        int64_t id;
    } resume[256];
    // A hash table of the latest records, which may not have reached SQLite yet.
    size_t recent_count;
    struct recent_record {
        uint8_t digest[16];
        int64_t id;
    } recent[2 * RECENT_RECORDS];
};

// These two need the table `records` to be complete. Call the first at the start of each dump, and
// the second when `recent_count` reaches RECENT_RECORDS.
bool duplicates_restart(struct duplicates *duplicates, sqlite3 *db, struct error *error);
bool duplicates_catch_up(struct duplicates *duplicates, struct error *error);

// Gives the id of the stored record, or 0.
bool duplicates_find(struct duplicates *duplicates, const struct record *record,
                     const struct fingerprint *fingerprint, int64_t *id, struct error *error);
void duplicates_add(struct duplicates *duplicates, const struct fingerprint *fingerprint,
                    int64_t id);
void duplicates_close(struct duplicates *duplicates);
