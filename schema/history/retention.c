#include "schema/history/retention.h"

#include "schema/history/going.h"
#include "schema/structure.h"

#define DAY_SQL "date(?1 / 1000000, 'unixepoch')"
#define IS_BETWEEN "BEGAN_US + ENDED_US >= 2 * ?1 AND BEGAN_US + ENDED_US < 2 * ?2"

// Of records, with ?1 and ?2 for what is dropped and ?3 for the horizon of detail. The tests of
// `own` spare looking for the task of most.
#define MAY_BE_BEFORE(moment) "(own.SUBTYPE = 2 OR min(own.BEGAN_US, own.MOMENT_US) < " moment ")"
#define IS_DROPPED "(" POSITION_SQL " BETWEEN ?1 AND ?2 - 1)"
#define IS_OLD MAY_BE_BEFORE("?3") " AND task.MOMENT_US < ?3 AND NOT " IS_DROPPED
#define HAS_SUMMARY "(task.SMF_TYPE IN (115, 116) AND task.SPAN_US IS NOT NULL)"

struct days_text days_text(struct days days)
{
    struct days_text made = {""};
    format_date(days.first * DAY_US, made.text);
    if (days.last != days.first) {
        memcpy(made.text + DATE_LENGTH, " to ", 4);
        format_date(days.last * DAY_US, made.text + DATE_LENGTH + 4);
    }
    return made;
}

bool days_among(sqlite3 *db, const char *select, struct parameters parameters, struct days *days,
                struct error *error)
{
    char *sql = sqlite3_mprintf("SELECT count(DISTINCT DAY), min(DAY), max(DAY) FROM (%s)", select);
    sqlite3_stmt *row = sql_prepare(db, sql, parameters, error);
    bool ok = true;
    if (sql_next(row, &ok, error))
        *days = (struct days){sqlite3_column_int64(row, 0), sqlite3_column_int64(row, 1),
                              sqlite3_column_int64(row, 2)};
    sqlite3_finalize(row);
    sqlite3_free(sql);
    return ok;
}

// The rows of a summary of coverage between ?1 and ?2. Naming the tables lets it use its index.
static void append_covered(sqlite3_str *sql, enum store grain)
{
    sqlite3_str_appendf(sql, " FROM \"%w\" WHERE " IS_BETWEEN,
                        store_name(&coverage_table, grain).text);
    for (size_t i = 0; i < TABLE_COUNT; i++)
        sqlite3_str_appendf(sql, "%s%Q", i ? ", " : " AND TABLE_NAME IN (", tables[i]->name);
    sqlite3_str_appendall(sql, ")");
}

static bool has_summaries(sqlite3 *db)
{
    return database_has_table(db, store_name(&coverage_table, STORE_DAILY).text);
}

// The days between two moments that summaries hold, or that they would hold with temp.going.
static bool find_summarised_days(sqlite3 *db, enum store grain, int64_t from, int64_t to,
                                 bool with_going, struct days *days, struct error *error)
{
    sqlite3_str *sql = sqlite3_str_new(db);
    sqlite3_str_appendf(sql, with_going ? "SELECT DAY FROM going WHERE DAY < ?2 / ?3"
                                        : "SELECT 0 AS DAY WHERE 0");
    if (has_summaries(db)) {
        sqlite3_str_appendall(sql, " UNION ALL SELECT (BEGAN_US + ENDED_US) / 2 / ?3");
        append_covered(sql, grain);
    }
    const bool ok = days_among(
        db, text_of(sql), PARAMETERS(value_integer(from), value_integer(to), value_integer(DAY_US)),
        days, error);
    text_free(sql);
    return ok;
}

static bool drop_summaries(sqlite3 *db, enum store grain, int64_t from, int64_t to,
                           struct error *error)
{
    if (!has_summaries(db))
        return true;
    sqlite3_str *sql = sqlite3_str_new(db);
    sqlite3_str_appendall(sql, "DELETE");
    append_covered(sql, grain);
    for (size_t i = 0; i < TABLE_COUNT; i++)
        if (database_has_table(db, store_name(tables[i], grain).text))
            sqlite3_str_appendf(sql, ";DELETE FROM \"%w\" WHERE " IS_BETWEEN,
                                store_name(tables[i], grain).text);
    return sql_run_built(db, sql, PARAMETERS(value_integer(from), value_integer(to)), error);
}

bool drop_summarised_days(sqlite3 *db, int64_t from, int64_t to, struct error *error)
{
    return !has_summaries(db) ||
           (drop_summaries(db, STORE_HOURLY, from, to, error) &&
            drop_summaries(db, STORE_DAILY, from, to, error) &&
            sql_run(db, sql_script("unsummarised"),
                    PARAMETERS(value_integer(from / DAY_US), value_integer(to / DAY_US),
                               value_integer(LONGEST_TASK_US / DAY_US)),
                    error));
}

static bool count_going(sqlite3 *db, int64_t *count, struct days *days, struct error *error)
{
    return sql_integer(db, "SELECT count(*) FROM going", NO_PARAMETERS, count, error) &&
           days_among(db, "SELECT DAY FROM going", NO_PARAMETERS, days, error);
}

static bool drop(sqlite3 *db, struct retention retention, struct parameters limits, bool dry_run,
                 struct pruned *pruned, struct error *error)
{
    const int64_t from = retention.drop_from;
    const int64_t midnight = floor_divide(retention.drop_to, DAY_US) * DAY_US;
    struct days cut = {0};
    if (midnight < retention.drop_to &&
        !find_summarised_days(db, STORE_DAILY, midnight, midnight + DAY_US, false, &cut, error))
        return false;
    if (cut.count > 0)
        return fail_usage(
            error, "that day has been summarised, so --before has to be a date with no time");
    return going_choose(db, MAY_BE_BEFORE("?2") " AND " IS_DROPPED, limits, error) &&
           count_going(db, &pruned->dropped, &pruned->dropped_detail, error) &&
           find_summarised_days(db, STORE_HOURLY, from, midnight, false, &pruned->dropped_hourly,
                                error) &&
           find_summarised_days(db, STORE_DAILY, from, midnight, false, &pruned->dropped_daily,
                                error) &&
           (dry_run ||
            (going_remove(db, error) && drop_summarised_days(db, from, midnight, error)));
}

static bool move_horizon(sqlite3 *db, const char *grain, int64_t moment, struct error *error)
{
    return sql_run(db,
                   "INSERT INTO horizons VALUES (?2, " DAY_SQL
                   ") ON CONFLICT DO UPDATE SET SINCE = max(SINCE, excluded.SINCE)",
                   PARAMETERS(value_integer(moment), value_string(grain)), error);
}

// A late dump may have added hours to days that had lost theirs, so the horizon is applied each
// time.
static bool summarise(sqlite3 *db, struct retention retention, struct parameters limits,
                      derive_function *derive, bool dry_run, struct pruned *pruned,
                      struct error *error)
{
    int64_t hourly = 0;
    if (!going_choose(db, IS_OLD " AND NOT " HAS_SUMMARY, limits, error) ||
        !count_going(db, &pruned->without_summary, &(struct days){0}, error) ||
        !going_choose(db, IS_OLD " AND " HAS_SUMMARY, limits, error) ||
        !count_going(db, &pruned->summarised, &pruned->summarised_days, error) ||
        !find_summarised_days(db, STORE_HOURLY, retention.drop_to, retention.hourly, true,
                              &pruned->merged_days, error))
        return false;
    return dry_run ||
           (summarise_going(db, derive, error) && going_remove(db, error) &&
            move_horizon(db, "detail", retention.detail, error) &&
            (!retention.hourly || move_horizon(db, "hourly", retention.hourly, error)) &&
            sql_integer(db, "SELECT strftime('%s', SINCE) FROM horizons WHERE GRAIN = 'hourly'",
                        NO_PARAMETERS, &hourly, error) &&
            drop_summaries(db, STORE_HOURLY, 0, hourly * SECOND_US, error));
}

bool retain(sqlite3 *db, struct retention retention, derive_function *derive, bool dry_run,
            struct pruned *pruned, struct error *error)
{
    const struct parameters limits =
        PARAMETERS(value_integer(retention.drop_from ? retention.drop_from : INT64_MIN),
                   value_integer(retention.drop_to ? retention.drop_to : INT64_MIN + 1),
                   value_integer(retention.detail));
    *pruned = (struct pruned){0};
    return (!retention.drop_to || drop(db, retention, limits, dry_run, pruned, error)) &&
           (!retention.detail || summarise(db, retention, limits, derive, dry_run, pruned, error));
}
