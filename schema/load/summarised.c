#include "schema/load/summarised.h"

#include "parsers/base/array.h"
#include "parsers/records/decode.h"

#include <stdlib.h>

bool summarised_open(struct summarised *summarised, sqlite3 *db, struct error *error)
{
    summarised->list = sql_prepare(db, "SELECT DIGESTS FROM summarised_records WHERE MINUTE = ?1",
                                   NO_PARAMETERS, error);
    summarised->find_unlisted =
        sql_prepare(db,
                    "SELECT DAY FROM unlisted_summaries WHERE LPAR = ?1 AND QMGR = ?2"
                    " AND TABLE_NAME = ?3 AND DAY BETWEEN ?4 AND ?5"
                    " AND LAST_SECOND >= ?6 AND FIRST_SECOND <= ?7",
                    NO_PARAMETERS, error);
    return summarised->list && summarised->find_unlisted &&
           sql_integer(
               db, "SELECT 1000000 * strftime('%s', SINCE) FROM horizons WHERE GRAIN = 'detail'",
               NO_PARAMETERS, &summarised->horizon, error);
}

static int compare_digests(const void *left, const void *right)
{
    return memcmp(left, right, sizeof(uint64_t));
}

static bool read_minute(struct summarised *summarised, int64_t minute, struct error *error)
{
    bool ok = true;
    summarised->has_minute = true;
    summarised->minute = minute;
    summarised->count = 0;
    sqlite3_bind_int64(summarised->list, 1, minute);
    while (sql_next(summarised->list, &ok, error)) {
        const void *digests = sqlite3_column_blob(summarised->list, 0);
        const size_t count = (size_t)sqlite3_column_bytes(summarised->list, 0) / sizeof(uint64_t);
        ok = ARRAY_RESERVE(summarised->digests, summarised->capacity, summarised->count + count) ||
             fail_memory(error);
        if (!ok || count == 0)
            continue;
        memcpy(summarised->digests + summarised->count, digests, count * sizeof(uint64_t));
        summarised->count += count;
    }
    sqlite3_reset(summarised->list);
    if (summarised->count > 0)
        qsort(summarised->digests, summarised->count, sizeof(uint64_t), compare_digests);
    return ok;
}

// An overflow record was summarised with its task, which was written at about the same time but may
// count in an earlier day.
static bool find_unlisted(struct summarised *summarised, const struct decoder *decoder,
                          const struct item *item, int64_t *day, struct error *error)
{
    const struct record *record = &item->record;
    const bool is_overflow = record_is_overflow(record);
    const int64_t reach = is_overflow ? JITTER_US : 0;
    const int64_t middle = placement_middle(&item->placement);
    char scratch[1024];
    struct text_space space = {&decoder->codepage, scratch};
    struct value own[HEADER_COLUMN_COUNT];
    if (!item->header)
        header_read(record, &space, own);
    const struct value *header = item->header ? item->header : own;
    return sql_repeat(summarised->find_unlisted,
                      PARAMETERS(header[HEADER_LPAR], header[HEADER_QMGR],
                                 value_string(record->parts[is_overflow].table->name),
                                 value_integer((middle - is_overflow * LONGEST_TASK_US) / DAY_US),
                                 value_integer((middle + reach) / DAY_US),
                                 value_integer((record->moment - reach) / SECOND_US),
                                 value_integer((record->moment + reach) / SECOND_US)),
                      day, error);
}

bool summarised_check(struct summarised *summarised, const struct decoder *decoder,
                      const struct item *item, enum holding *holding, int64_t *day,
                      struct error *error)
{
    const struct record *record = &item->record;
    const int64_t minute = record->moment / MINUTE_US;
    *holding = NOT_HELD;
    *day = -1;
    if (record->moment - JITTER_US >= summarised->horizon || !record_is_mq(record))
        return true;
    if ((!summarised->has_minute || summarised->minute != minute) &&
        !read_minute(summarised, minute, error))
        return false;
    if (summarised->count > 0 && bsearch(item->fingerprint.digest, summarised->digests,
                                         summarised->count, sizeof(uint64_t), compare_digests)) {
        *holding = HELD;
        return true;
    }
    if (item->placement.suspicion || record->part_count <= record_is_overflow(record))
        return true;
    const bool ok = find_unlisted(summarised, decoder, item, day, error);
    *holding = *day < 0 ? NOT_HELD : MAYBE_HELD;
    return ok;
}

void summarised_close(struct summarised *summarised)
{
    sqlite3_finalize(summarised->list);
    sqlite3_finalize(summarised->find_unlisted);
    free(summarised->digests);
}
