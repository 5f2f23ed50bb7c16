#include "schema/load/duplicates.h"

#include <stdlib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

static int64_t lookup_of(const struct record *record, uint64_t hash)
{
    return floor_divide(record->moment, SECOND_US) * LOOKUP_SECOND +
           (int64_t)(hash % LOOKUP_SECOND);
}

struct fingerprint fingerprint_of(const struct record *record)
{
    const struct span content = span_from(record->bytes, RDW_SIZE);
    const struct span correlator = record_span(record, record->task_correlator);
    const XXH128_hash_t hash = XXH3_128bits(content.data, content.size);
    struct fingerprint fingerprint = {.lookup = lookup_of(record, hash.low64)};
    if (correlator.data) {
        fingerprint.task_lookup = lookup_of(record, XXH3_64bits(correlator.data, correlator.size));
        // A task can write thousands of overflow records at once, too many to share a key.
        if (!record_is_overflow(record))
            fingerprint.lookup = fingerprint.task_lookup;
    }
    XXH128_canonical_t digest;
    XXH128_canonicalFromHash(&digest, hash);
    memcpy(fingerprint.digest, digest.digest, sizeof fingerprint.digest);
    return fingerprint;
}

bool duplicates_restart(struct duplicates *duplicates, sqlite3 *db, struct error *error)
{
    duplicates_close(duplicates);
    duplicates->find = sql_prepare(db,
                                   "SELECT RECORD_ID FROM records INDEXED BY records_by_lookup"
                                   " WHERE LOOKUP = ?1 AND RECORD_ID > ?2 AND RECORD_ID <= ?3"
                                   " AND DIGEST = ?4 ORDER BY RECORD_ID",
                                   NO_PARAMETERS, error);
    if (!duplicates->find || !duplicates_catch_up(duplicates, error) ||
        !sql_integer(db, "SELECT max(RECORD_ID) FROM records", NO_PARAMETERS, &duplicates->last_id,
                     error))
        return false;
    // Only the pages of it that duplicates touch take up memory.
    duplicates->claimed = calloc((size_t)duplicates->last_id / 8 + 1, 1);
    return duplicates->claimed || fail_memory(error);
}

bool duplicates_catch_up(struct duplicates *duplicates, struct error *error)
{
    memset(duplicates->recent, 0, sizeof duplicates->recent);
    duplicates->recent_count = 0;
    duplicates->last_lookup = INT64_MIN;
    return sql_integer(sqlite3_db_handle(duplicates->find), "SELECT max(LOOKUP) FROM records",
                       NO_PARAMETERS, &duplicates->last_lookup, error);
}

// Where it is, or where it would go.
static struct recent_record *recent_slot(struct duplicates *duplicates,
                                         const struct fingerprint *fingerprint)
{
    for (size_t at = (size_t)fingerprint->digest[0] << 8 | fingerprint->digest[1];; at++) {
        struct recent_record *slot = &duplicates->recent[at % COUNT_OF(duplicates->recent)];
        if (!slot->id || memcmp(slot->digest, fingerprint->digest, sizeof slot->digest) == 0)
            return slot;
    }
}

void duplicates_add(struct duplicates *duplicates, const struct fingerprint *fingerprint,
                    int64_t id)
{
    struct recent_record *slot = recent_slot(duplicates, fingerprint);
    memcpy(slot->digest, fingerprint->digest, sizeof slot->digest);
    slot->id = id;
    duplicates->recent_count++;
}

static void bind_search(sqlite3_stmt *find, const struct fingerprint *fingerprint, int64_t after,
                        int64_t last)
{
    sqlite3_bind_int64(find, 1, fingerprint->lookup);
    sqlite3_bind_int64(find, 2, after);
    sqlite3_bind_int64(find, 3, last);
    sqlite3_bind_blob(find, 4, fingerprint->digest, sizeof fingerprint->digest, SQLITE_STATIC);
}

static bool claim_copy(struct duplicates *duplicates, const struct fingerprint *fingerprint,
                       int64_t *id, struct error *error)
{
    const uint8_t slot = fingerprint->digest[0];
    const bool resumes = memcmp(duplicates->resume[slot].fingerprint.digest, fingerprint->digest,
                                sizeof fingerprint->digest) == 0;
    sqlite3_stmt *find = duplicates->find;
    bind_search(find, fingerprint, resumes ? duplicates->resume[slot].id : 0, duplicates->last_id);
    bool ok = true;
    while (!*id && sql_next(find, &ok, error)) {
        const int64_t copy = sqlite3_column_int64(find, 0);
        *id = duplicates->claimed[copy / 8] >> copy % 8 & 1 ? 0 : copy;
        duplicates->claimed[copy / 8] |= (uint8_t)(1 << copy % 8);
        duplicates->resume[slot].fingerprint = *fingerprint;
        duplicates->resume[slot].id = copy;
    }
    sqlite3_reset(find);
    return ok;
}

bool duplicates_find(struct duplicates *duplicates, const struct record *record,
                     const struct fingerprint *fingerprint, int64_t *id, struct error *error)
{
    *id = record_is_mq(record) ? recent_slot(duplicates, fingerprint)->id : 0;
    if (*id || fingerprint->lookup > duplicates->last_lookup)
        return true;
    if (!record_is_mq(record))
        return claim_copy(duplicates, fingerprint, id, error);
    bind_search(duplicates->find, fingerprint, 0, INT64_MAX);
    return sql_repeat(duplicates->find, NO_PARAMETERS, id, error);
}

void duplicates_close(struct duplicates *duplicates)
{
    sqlite3_finalize(duplicates->find);
    free(duplicates->claimed);
    memset(duplicates, 0, sizeof *duplicates);
}
