#include "schema/history/take_back.h"

#include "schema/history/going.h"
#include "schema/load/ledger.h"
#include "schema/load/membership.h"
#include "schema/load/overflow.h"
#include "schema/rollup/rebuild.h"

#include <stdio.h>

// In all of these ?1 is the load.
#define IS_LATER "later.DUMP_ID > ?1 AND later.TAKEN_BACK_AT IS NULL AND later.DUPLICATES > 0"

static bool find_load(sqlite3 *db, struct parameters load, struct taken_back *taken,
                      int64_t *stored, struct error *error)
{
    sqlite3_stmt *row = sql_prepare(
        db, "SELECT NAME, RECORDS_STORED FROM dumps WHERE DUMP_ID = ?1 AND TAKEN_BACK_AT IS NULL",
        load, error);
    bool ok = true;
    if (sql_next(row, &ok, error)) {
        snprintf(taken->name, sizeof taken->name, "%s", sql_text(row, 0));
        *stored = sqlite3_column_int64(row, 1);
    } else if (ok) {
        ok = fail_usage(error, "there is no load %lld; 'smfq info loads' gives their numbers",
                        (long long)load.values[0].integer);
    }
    sqlite3_finalize(row);
    return ok;
}

// Before format 3, a load counted the records that it skipped but did not note which they were.
static bool check_later_loads(sqlite3 *db, struct parameters load, struct error *error)
{
    sqlite3_stmt *row = sql_prepare(
        db,
        "SELECT group_concat(DUMP_ID || ' (' || NAME || ')', ', ') FROM dumps AS later"
        " WHERE " IS_LATER " AND REPEATED IS NULL AND NOT EXISTS (SELECT 1 FROM dumps AS again"
        "  WHERE again.REPEATED IS NOT NULL AND again.TAKEN_BACK_AT IS NULL"
        "  AND " IS_SAME_DUMP_SQL("later", "again") ")",
        load, error);
    bool ok = true;
    if (sql_next(row, &ok, error) && *sql_text(row, 0)) {
        ok = fail(error,
                  "nothing was taken back: an older smfq did not note which of this load's records "
                  "were also brought by load %.700s",
                  sql_text(row, 0));
        error_hint(error, "load those dumps again, or take them back first; then run this again");
    }
    sqlite3_finalize(row);
    return ok;
}

// Those that format 2 summarised are not known by load. But a load that has lost records while such
// summaries exist may well be in them.
static bool find_unreached(sqlite3 *db, struct parameters load, int64_t stored,
                           struct taken_back *taken, struct error *error)
{
    int64_t known = stored;
    const bool ok =
        sql_integer(db,
                    "SELECT (SELECT count(*) FROM records WHERE DUMP_ID = ?1) + (SELECT"
                    " total(length(DIGESTS)) / 8 FROM summarised_records WHERE DUMP_ID = ?1)"
                    " FROM dumps WHERE DUMP_ID = ?1 AND REPEATED IS NULL",
                    load, &known, error) &&
        days_among(db, "SELECT DAY FROM unlisted_summaries", NO_PARAMETERS, &taken->unlisted,
                   error);
    taken->unreached = taken->unlisted.count > 0 && known < stored ? stored - known : 0;
    return ok;
}

// A sum cannot give up its part of a maximum, so a summarised day goes whole or not at all.
static bool check_summaries(sqlite3 *db, struct parameters load, struct days *days,
                            struct error *error)
{
    int64_t is_shared = 0;
    if (!days_among(db, "SELECT DAY FROM summarised_records WHERE DUMP_ID = ?1", load, days, error))
        return false;
    if (days->count > 0 &&
        !sql_integer(
            db,
            "SELECT 1 FROM summarised_records WHERE DAY BETWEEN ?2 AND ?3 AND DUMP_ID <> ?1"
            " UNION ALL SELECT 1 FROM unlisted_summaries WHERE DAY BETWEEN ?2 AND ?3"
            " UNION ALL SELECT 1 FROM dumps AS later WHERE " IS_LATER,
            PARAMETERS(load.values[0], value_integer(days->first), value_integer(days->last)),
            &is_shared, error))
        return false;
    if (!is_shared)
        return true;
    error_set(error,
              "nothing was taken back: this load is in the summaries of %s, which other loads may "
              "share",
              days_text(*days).text);
    error_hint(
        error,
        "drop each such day, as with 'smfq prune --day %.10s'; then take this load back, and "
        "load those days' good dumps again",
        days_text(*days).text);
    return false;
}

// A record's id may be used again once it has gone, but only by a later load than any that noted
// it.
static const char heirs_sql[] =
    "CREATE TEMP TABLE heirs (RECORD_ID INTEGER PRIMARY KEY, DUMP_ID INTEGER);"
    "INSERT OR IGNORE INTO heirs SELECT r.RECORD_ID, later.DUMP_ID FROM dumps AS later"
    " CROSS JOIN json_each(later.REPEATED) AS run CROSS JOIN records AS r"
    " ON r.RECORD_ID BETWEEN json_extract(run.value, '$[0]') AND json_extract(run.value, '$[1]')"
    " WHERE " IS_LATER " AND r.DUMP_ID = ?1 ORDER BY later.DUMP_ID";

static bool choose(sqlite3 *db, struct parameters load, struct taken_back *taken,
                   struct error *error)
{
    bool ok =
        sql_run(db, heirs_sql, load, error) &&
        going_choose(db, "own.DUMP_ID = ?1 AND own.RECORD_ID NOT IN (SELECT RECORD_ID FROM heirs)",
                     load, error) &&
        days_among(db, "SELECT DAY FROM going", NO_PARAMETERS, &taken->days, error);
    sqlite3_stmt *row = ok ? sql_prepare(db,
                                         "SELECT (SELECT count(*) FROM going), count(*),"
                                         " replace(group_concat(DISTINCT DUMP_ID), ',', ', ')"
                                         " FROM heirs",
                                         NO_PARAMETERS, error)
                           : NULL;
    if (sql_next(row, &ok, error)) {
        taken->dropped = sqlite3_column_int64(row, 0);
        taken->kept = sqlite3_column_int64(row, 1);
        snprintf(taken->other_loads, sizeof taken->other_loads, "%s", sql_text(row, 2));
    }
    sqlite3_finalize(row);
    return ok;
}

bool take_back(sqlite3 *db, int64_t dump_id, bool dry_run, struct taken_back *taken,
               struct error *error)
{
    const struct parameters load =
        PARAMETERS(value_integer(dump_id), value_integer(ROW_IDS_PER_RECORD));
    int64_t stored = 0;
    *taken = (struct taken_back){0};
    if (!find_load(db, load, taken, &stored, error) ||
        !find_unreached(db, load, stored, taken, error) ||
        !check_summaries(db, load, &taken->summaries, error) || !choose(db, load, taken, error) ||
        (taken->dropped > 0 && !check_later_loads(db, load, error)))
        return false;
    const struct days days = taken->summaries;
    return dry_run ||
           ((days.count == 0 ||
             drop_summarised_days(db, days.first * DAY_US, (days.last + 1) * DAY_US, error)) &&
            sql_run(db, sql_script("take_back"), load, error) && going_remove(db, error) &&
            each_block(db, "changed", &(struct block_work){.run = rebuild_totals}, error) &&
            overflows_attach(db, (taken->days.first - 1) * DAY_US,
                             (taken->days.last + 1) * DAY_US + LONGEST_TASK_US, error) &&
            membership_update(db, 0, error));
}
