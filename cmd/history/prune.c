#include "cmd/cli/connection.h"
#include "cmd/cli/message.h"
#include "cmd/text/utf8.h"
#include "queries/engine/history/derived.h"
#include "queries/engine/report/views.h"
#include "queries/engine/select/selection.h"
#include "schema/history/newest.h"
#include "schema/history/take_back.h"
#include "schema/load/names.h"
#include "schema/rollup/dynamic.h"

#include <stdlib.h>

// 0 where the option is not given.
struct request {
    int64_t before, day, load;
    int64_t days, detail_days, hourly_days; // To keep.
    bool dry_run;
    bool *is_partial; // Set if some of it could not be done.
};

static bool read_moment(const struct arguments *arguments, const char *name, int64_t step,
                        const char *form, int64_t *moment, struct error *error)
{
    const char *text = argument(arguments, name);
    return !text || (moment_parse(text, false, moment, error) &&
                     ((*moment > 0 && *moment % step == 0) ||
                      fail_usage(error, "--%s takes %s", name, form)));
}

static bool read_options(const struct arguments *arguments, struct request *request,
                         struct error *error)
{
    request->dry_run = argument(arguments, "dry-run");
    if (!argument_integer(arguments, "keep", 1, 100000, &request->days, error) ||
        !argument_integer(arguments, "keep-detail", 1, 100000, &request->detail_days, error) ||
        !argument_integer(arguments, "keep-hourly", 1, 100000, &request->hourly_days, error) ||
        !argument_integer(arguments, "load", 1, INT64_MAX, &request->load, error) ||
        !read_moment(arguments, "day", DAY_US, "a date", &request->day, error) ||
        !read_moment(arguments, "before", TOTALS_MINUTES * MINUTE_US,
                     "a date, or a time on a quarter of an hour", &request->before, error))
        return false;
    const bool summarises = request->detail_days || request->hourly_days;
    const int drops = !!request->before + !!request->days + !!request->day + !!request->load;
    if (drops > 1 || (drops == 0 && !summarises))
        return fail_usage(error, "prune needs --keep-detail DAYS, --keep-hourly DAYS, or one of "
                                 "--keep DAYS, --before DATE, --day DATE and --load N");
    if (summarises && (request->day || request->load))
        return fail_usage(error, "--day and --load go without --keep-detail and --keep-hourly");
    return !request->hourly_days || request->hourly_days >= request->detail_days ||
           fail_usage(error, "--keep-hourly cannot be less than --keep-detail, since the detail "
                             "has the hours too");
}

// Days count back from the newest data, so that a job whose loads have stopped does not empty the
// database.
static int64_t first_day(int64_t newest_day, int64_t days)
{
    const int64_t day = newest_day - (days - 1) * DAY_US;
    return days == 0 ? 0 : day > DAY_US ? day : DAY_US;
}

static bool find_retention(sqlite3 *db, struct request request, struct retention *retention,
                           struct error *error)
{
    struct newest newest;
    if (!newest_data(db, false, &newest, error))
        return false;
    // The interval that ends at midnight is written on the next day, but does not make it a day.
    const int64_t covered_day = floor_divide(newest.middle, DAY_US) * DAY_US;
    *retention = (struct retention){
        .drop_from = request.day,
        .drop_to = request.day    ? request.day + DAY_US
                   : request.days ? first_day(covered_day, request.days)
                                  : request.before,
        .detail =
            first_day(covered_day, request.detail_days ? request.detail_days : request.hourly_days),
        .hourly = first_day(covered_day, request.hourly_days),
    };
    return true;
}

// Each clause of the account starts with "; ".
static void append_records(sqlite3_str *text, const char *verb, int64_t count)
{
    sqlite3_str_appendf(text, "; %s %s record%s", verb, grouped(count).text, plural(count));
}

static void append_days(sqlite3_str *text, struct days days)
{
    if (days.count > 0)
        sqlite3_str_appendf(text, " (%s)", days_text(days).text);
}

static void append_summaries(sqlite3_str *text, const char *verb, const char *what,
                             struct days days)
{
    sqlite3_str_appendf(text, "; %s the %s of %s day%s", verb, what, grouped(days.count).text,
                        plural(days.count));
    append_days(text, days);
}

static void describe(sqlite3_str *text, struct retention retention, const struct pruned *pruned,
                     bool dry_run)
{
    const char *drop = dry_run ? "would drop" : "dropped";
    char stamp[STAMP_SIZE];
    format_stamp(retention.drop_to, stamp);
    if (retention.drop_to && (pruned->dropped > 0 || pruned->dropped_daily.count == 0)) {
        append_records(text, drop, pruned->dropped);
        sqlite3_str_appendf(text, retention.drop_from ? "" : " from before %s", stamp);
        append_days(text, pruned->dropped_detail);
    }
    if (pruned->dropped_hourly.count > 0)
        append_summaries(text, drop, "hourly summaries", pruned->dropped_hourly);
    if (pruned->dropped_daily.count > 0)
        append_summaries(text, drop, "daily summaries", pruned->dropped_daily);
    format_stamp(retention.detail, stamp);
    if (retention.detail) {
        append_records(text, dry_run ? "would summarise" : "summarised", pruned->summarised);
        sqlite3_str_appendf(text, " from before %.10s", stamp);
        append_days(text, pruned->summarised_days);
    }
    if (pruned->without_summary > 0) {
        append_records(text, dry_run ? "would keep" : "kept", pruned->without_summary);
        sqlite3_str_appendall(text, " with no summary (AMS, z/OS Connect or suspect)");
    }
    if (retention.hourly)
        append_summaries(text, dry_run ? "would merge" : "merged", "hours", pruned->merged_days);
}

static bool prune_by_time(sqlite3 *db, struct request request, sqlite3_str *text,
                          struct error *error)
{
    struct retention retention;
    struct pruned pruned;
    if (!find_retention(db, request, &retention, error) ||
        !retain(db, retention, add_derived_columns, request.dry_run, &pruned, error))
        return false;
    describe(text, retention, &pruned, request.dry_run);
    return true;
}

static bool prune_load(sqlite3 *db, struct request request, sqlite3_str *text, struct error *error)
{
    const char *drop = request.dry_run ? "would drop" : "dropped";
    struct taken_back taken;
    if (!take_back(db, request.load, request.dry_run, &taken, error))
        return false;
    sqlite3_str_appendf(text, "; %s back load %lld (%s)", request.dry_run ? "would take" : "took",
                        (long long)request.load, taken.name);
    append_records(text, drop, taken.dropped);
    append_days(text, taken.days);
    if (taken.summaries.count > 0)
        append_summaries(text, drop, "summaries", taken.summaries);
    if (taken.kept > 0) {
        append_records(text, request.dry_run ? "would keep" : "kept", taken.kept);
        sqlite3_str_appendf(text, " that load %s also brought, as first decoded",
                            taken.other_loads);
    }
    *request.is_partial = taken.unreached > 0;
    if (taken.unreached > 0)
        warn("%s of its records may stay in summaries that an older smfq made (%s); to reload one "
             "of those days, run 'smfq prune --day DATE' and load its good dumps again",
             grouped(taken.unreached).text, days_text(taken.unlisted).text);
    return true;
}

static bool prune(sqlite3 *db, struct request request, sqlite3_str *text, struct error *error)
{
    static const char size_sql[] =
        "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size";
    int64_t before = 0;
    int64_t after = 0;
    if (!sql_run(db, request.dry_run ? "BEGIN" : "BEGIN IMMEDIATE", NO_PARAMETERS, error) ||
        !sql_integer(db, size_sql, NO_PARAMETERS, &before, error) ||
        !(request.load ? prune_load : prune_by_time)(db, request, text, error))
        return false;
    if (request.dry_run)
        return true;
    if (!names_tidy(db, error) || !dynamic_queues_tidy(db, error) ||
        !views_refresh(db, NULL, error) ||
        !sql_run(db, "PRAGMA incremental_vacuum", NO_PARAMETERS, error) ||
        !sql_integer(db, size_sql, NO_PARAMETERS, &after, error))
        return false;
    sqlite3_str_appendf(text, "; the database is %s %s",
                        byte_size((double)llabs(before - after)).text,
                        after > before ? "larger" : "smaller");
    return true;
}

static enum exit_code run_prune(const struct arguments *arguments)
{
    struct error error;
    bool is_partial = false;
    struct request request = {.is_partial = &is_partial};
    sqlite3 *db = read_options(arguments, &request, &error)
                      ? connect_database(arguments, ACCESS_EXISTING, &error)
                      : NULL;
    sqlite3_str *text = sqlite3_str_new(NULL);
    const bool ok = db && sql_end(db, prune(db, request, text, &error), &error);
    sqlite3_close(db);
    const struct value account = value_string(text_of(text) + strspn(text_of(text), "; "));
    if (ok && request.dry_run) {
        sqlite3_str *line = sqlite3_str_new(NULL);
        append_printable(line, &account);
        puts(text_of(line));
        text_free(line);
    } else if (ok) {
        note("%s", account.text);
    }
    text_free(text);
    return !ok ? exit_with(&error) : is_partial ? EXIT_DAMAGED : EXIT_DONE;
}

static const struct option_spec prune_options[] = {
    {"keep-detail", 0, "DAYS", "Keep the records of this many days, and summaries of the rest"},
    {"keep-hourly", 0, "DAYS", "Keep this many days by hour, and the rest by day"},
    {"keep", 0, "DAYS", "Drop everything but this many days, summaries too"},
    {"before", 0, "DATE", "Drop everything from before this day, summaries too"},
    {"day", 0, "DATE", "Drop everything of this day, so that it can be loaded again"},
    {"load", 0, "N", "Take back that load; 'smfq info loads' gives the numbers"},
    {"dry-run", 'n', NULL, "Say what would go, and change nothing"},
    {0},
};

const struct command prune_command = {
    .name = "prune",
    .operands = "",
    .summary = "Summarise or drop old data, or take a load back",
    .details = "Days count back from the newest day in the database, so data does not drain away\n"
               "when loads stop. Reports read summaries as they read records. The history of\n"
               "loads and findings, and the queue sharing groups, always stay.\n",
    .examples = "smfq prune --keep-detail 35 --keep-hourly 400\n"
                "smfq prune --keep 30\n"
                "smfq prune --before 2025-03-04 --dry-run\n"
                "smfq prune --load 12\n",
    .options = {prune_options},
    .run = run_prune,
};
