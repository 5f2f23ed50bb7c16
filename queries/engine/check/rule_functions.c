#include "queries/engine/check/rule_functions.h"

#include "parsers/base/amounts.h"
#include "parsers/base/array.h"
#include "parsers/records/kinds.h"
#include "parsers/records/tables.h"
#include "queries/engine/check/rule.h"
#include "queries/engine/select/pattern.h"

#include <math.h>
#include <stdlib.h>

static void matches_function(sqlite3_context *context, int count, sqlite3_value **arguments)
{
    (void)count;
    const char *name = (const char *)sqlite3_value_text(arguments[0]);
    const char *patterns = (const char *)sqlite3_value_text(arguments[1]);
    sqlite3_result_int(context, name && patterns && name_matches(name, patterns));
}

static void counted_function(sqlite3_context *context, int count, sqlite3_value **arguments)
{
    (void)count;
    const long long number = sqlite3_value_int64(arguments[0]);
    sqlite3_result_text(context,
                        sqlite3_mprintf("%,lld %s%s", number, sqlite3_value_text(arguments[1]),
                                        number == 1 ? "" : "s"),
                        -1, sqlite3_free);
}

static void figure_function(sqlite3_context *context, int count, sqlite3_value **arguments)
{
    (void)count;
    const double number = sqlite3_value_double(arguments[0]);
    sqlite3_result_text(context,
                        number < 100 ? sqlite3_mprintf("%.1f", number)
                                     : sqlite3_mprintf("%,lld", sqlite3_value_int64(arguments[0])),
                        -1, sqlite3_free);
}

static void time_span_function(sqlite3_context *context, int count, sqlite3_value **arguments)
{
    (void)count;
    sqlite3_result_text(context, time_span(sqlite3_value_double(arguments[0])).text, -1,
                        SQLITE_TRANSIENT);
}

static void byte_size_function(sqlite3_context *context, int count, sqlite3_value **arguments)
{
    (void)count;
    sqlite3_result_text(context, byte_size(sqlite3_value_double(arguments[0])).text, -1,
                        SQLITE_TRANSIENT);
}

// amount(number, column): in the unit that the column's name ends in.
static void amount_function(sqlite3_context *context, int count, sqlite3_value **arguments)
{
    const char *column = (const char *)sqlite3_value_text(arguments[1]);
    const struct unit *unit = unit_of(column ? column : "");
    const double number = sqlite3_value_double(arguments[0]);
    if (strcmp(unit->suffix, "_us") == 0)
        time_span_function(context, count, arguments);
    else if (strcmp(unit->suffix, "_bytes") == 0)
        byte_size_function(context, count, arguments);
    else
        sqlite3_result_text(
            context,
            fabs(number) < 100
                ? sqlite3_mprintf("%.3g%s", number, unit->symbol)
                : sqlite3_mprintf("%,lld%s", sqlite3_value_int64(arguments[0]), unit->symbol),
            -1, sqlite3_free);
}

static void trace_of_function(sqlite3_context *context, int count, sqlite3_value **arguments)
{
    (void)count;
    const char *name = (const char *)sqlite3_value_text(arguments[0]);
    const struct table *table = name ? table_named(name) : NULL;
    if (table && table_trace(table))
        sqlite3_result_text(context, table_trace(table)->name, -1, SQLITE_STATIC);
}

static void trace_start_function(sqlite3_context *context, int count, sqlite3_value **arguments)
{
    (void)count;
    const char *name = (const char *)sqlite3_value_text(arguments[0]);
    for (size_t i = 0; name && i < TRACE_COUNT; i++)
        if (strcmp(traces[i]->name, name) == 0)
            sqlite3_result_text(context, traces[i]->start, -1, SQLITE_STATIC);
}

// The seconds of a shift from its start on the Monday before 1970 up to a time.
static int64_t shift_seconds_until(struct shift shift, int64_t second)
{
    const int64_t day = DAY_US / SECOND_US;
    const int64_t length = shift.minutes ? INT64_C(60) * shift.minutes : day;
    const int64_t since = second + 3 * day - INT64_C(60) * shift.start;
    const int64_t weeks = floor_divide(since, 7 * day);
    int64_t sum = 0;
    for (int weekday = 0; weekday < 7; weekday++) {
        const int64_t into = since - (7 * weeks + weekday) * day;
        if (!shift.days || shift.days >> weekday & 1)
            sum += weeks * length + (into < 0 ? 0 : into < length ? into : length);
    }
    return sum;
}

static int64_t shift_seconds(struct shift shift, int64_t from, int64_t to)
{
    return shift_seconds_until(shift, to) - shift_seconds_until(shift, from);
}

// A shift belongs to the day on which it starts, so a holiday takes that day's whole shift.
static const char time_off_sql[] =
    "SELECT strftime('%s', SINCE) + delay AS start, strftime('%s', UNTIL) + delay"
    " FROM (SELECT *, iif(KIND = 'holiday', ?3, 0) AS delay FROM calendar_days"
    "  WHERE KIND IN ('outage', iif(?2, 'holiday', NULL)) AND ?1 GLOB QMGR)"
    " ORDER BY start";

// Takes from `secs` what the calendar excuses. Its entries may overlap.
static bool deduct_time_off(sqlite3 *db, struct shift shift, const char *qmgr, int64_t from,
                            int64_t to, int64_t *secs, struct error *error)
{
    bool ok = true;
    sqlite3_stmt *spans =
        sql_prepare(db, time_off_sql,
                    PARAMETERS(value_string(qmgr ? qmgr : ""), value_integer(shift.skips_holidays),
                               value_integer(INT64_C(60) * shift.start)),
                    error);
    while (sql_next(spans, &ok, error)) {
        const int64_t start = sqlite3_column_int64(spans, 0);
        const int64_t end = sqlite3_column_int64(spans, 1);
        const int64_t since = start > from ? start : from;
        const int64_t until = end < to ? end : to;
        if (since < until) {
            *secs -= shift_seconds(shift, since, until);
            from = until;
        }
    }
    sqlite3_finalize(spans);
    return ok;
}

// shift_secs(:shift, from, to), of two times in seconds since 1970. A fourth argument names the
// queue manager, whose own holidays and outages then count too.
static void shift_secs_function(sqlite3_context *context, int count, sqlite3_value **arguments)
{
    const struct shift *shift = sqlite3_value_pointer(arguments[0], SHIFT_POINTER);
    int64_t ends[2];
    for (int i = 0; i < 2; i++) {
        ends[i] = sqlite3_value_int64(arguments[i + 1]);
        if (sqlite3_value_type(arguments[i + 1]) == SQLITE_NULL || ends[i] < -INT64_MAX / 2 ||
            ends[i] > INT64_MAX / 2)
            return;
    }
    if (!shift) {
        sqlite3_result_error(context, "the first argument of shift_secs() has to be :shift", -1);
        return;
    }
    struct error error;
    int64_t secs = shift_seconds(*shift, ends[0], ends[1]);
    if (deduct_time_off(sqlite3_context_db_handle(context), *shift,
                        count > 3 ? (const char *)sqlite3_value_text(arguments[3]) : NULL, ends[0],
                        ends[1], &secs, &error))
        sqlite3_result_int64(context, secs);
    else
        sqlite3_result_error(context, error.message, -1);
}

// The values of an aggregate, less NULLs.
struct sample {
    double *values;
    size_t count, capacity;
};

static void sample_step(sqlite3_context *context, int count, sqlite3_value **arguments)
{
    (void)count;
    if (sqlite3_value_type(arguments[0]) == SQLITE_NULL)
        return;
    struct sample *sample = sqlite3_aggregate_context(context, sizeof *sample);
    if (sample && ARRAY_RESERVE(sample->values, sample->capacity, sample->count + 1))
        sample->values[sample->count++] = sqlite3_value_double(arguments[0]);
    else
        sqlite3_result_error_nomem(context);
}

static int by_value(const void *left, const void *right)
{
    const double one = *(const double *)left;
    const double other = *(const double *)right;
    return (one > other) - (one < other);
}

// Leaves the values in order.
static double median(struct sample *sample)
{
    qsort(sample->values, sample->count, sizeof *sample->values, by_value);
    return (sample->values[(sample->count - 1) / 2] + sample->values[sample->count / 2]) / 2;
}

static double second_lowest(struct sample *sample)
{
    median(sample);
    return sample->values[sample->count > 1];
}

// The median distance from the median, scaled to estimate a standard deviation from few values.
static double deviation(struct sample *sample)
{
    const double middle = median(sample);
    const double count = (double)sample->count;
    for (size_t i = 0; i < sample->count; i++)
        sample->values[i] = fabs(sample->values[i] - middle);
    return 1.4826 * median(sample) * count / fmax(count - 1, 1);
}

static const struct statistic {
    const char *name;
    double (*of)(struct sample *sample);
} statistics[] = {{"median", median}, {"second_lowest", second_lowest}, {"deviation", deviation}};

static void sample_finish(sqlite3_context *context)
{
    const struct statistic *statistic = sqlite3_user_data(context);
    struct sample *sample = sqlite3_aggregate_context(context, 0);
    if (!sample || sample->count == 0)
        return;
    sqlite3_result_double(context, statistic->of(sample));
    free(sample->values);
}

bool rule_functions_register(sqlite3 *db, struct error *error)
{
    static const struct {
        const char *name;
        int argument_count;
        void (*run)(sqlite3_context *context, int count, sqlite3_value **arguments);
    } functions[] = {
        {"matches", 2, matches_function},       {"counted", 2, counted_function},
        {"figure", 1, figure_function},         {"amount", 2, amount_function},
        {"time_span", 1, time_span_function},   {"byte_size", 1, byte_size_function},
        {"trace_of", 1, trace_of_function},     {"trace_start", 1, trace_start_function},
        {"shift_secs", 3, shift_secs_function}, {"shift_secs", 4, shift_secs_function},
    };
    const int flags = SQLITE_UTF8 | SQLITE_DETERMINISTIC;
    for (size_t i = 0; i < COUNT_OF(functions); i++)
        if (sqlite3_create_function(db, functions[i].name, functions[i].argument_count, flags, NULL,
                                    functions[i].run, NULL, NULL))
            return fail_sql(db, error);
    for (size_t i = 0; i < COUNT_OF(statistics); i++)
        if (sqlite3_create_function(db, statistics[i].name, 1, flags, (void *)&statistics[i], NULL,
                                    sample_step, sample_finish))
            return fail_sql(db, error);
    return true;
}
