// The ways in which users write times, buckets and shifts.
#include "queries/engine/select/selection.h"

#include <ctype.h>
#include <stdio.h>
#include <strings.h>
#include <time.h>

// A number of that many digits, or -1.
static int take_number(const char **at, int min_digits, int max_digits)
{
    int number = 0;
    int digits = 0;
    for (; isdigit((unsigned char)**at) && digits <= max_digits; digits++)
        number = number * 10 + *(*at)++ - '0';
    return digits >= min_digits && digits <= max_digits ? number : -1;
}

static bool take_one_of(const char **at, const char *characters)
{
    const bool found = **at && strchr(characters, **at);
    *at += found;
    return found;
}

static bool take_date(const char **at, int64_t *moment)
{
    const bool is_bare_ordinal = strspn(*at, "0123456789") == 7; // 2025063, as in JCL.
    const int number = take_number(at, 4, is_bare_ordinal ? 7 : 4);
    struct date date = {is_bare_ordinal ? number / 1000 : number, 1, -1};
    if (date.year < 1900)
        return false;
    if (is_bare_ordinal || take_one_of(at, ".")) {
        date.day = is_bare_ordinal ? number % 1000 : take_number(at, 3, 3);
        *moment = moment_of_date(date);
        return date.day >= 1 && date.day <= days_in_year(date.year);
    }
    date.month = take_one_of(at, "-/") ? take_number(at, 1, 2) : -1;
    date.day = take_one_of(at, "-/") ? take_number(at, 1, 2) : -1;
    if (date.month < 1 || date.month > 12 || date.day < 1)
        return false;
    *moment = moment_of_date(date);
    return date_of_moment(*moment).day == date.day;
}

static bool take_day_name(const char **at, const char *name, int days_ago, bool utc,
                          int64_t *moment)
{
    if (strncasecmp(*at, name, strlen(name)) != 0)
        return false;
    const time_t now = time(NULL);
    const struct tm *today = utc ? gmtime(&now) : localtime(&now);
    *at += strlen(name);
    *moment =
        moment_of_date((struct date){today->tm_year + 1900, today->tm_mon + 1, today->tm_mday}) -
        days_ago * DAY_US;
    return true;
}

static bool take_time(const char **at, int64_t *moment)
{
    if (!take_one_of(at, " Tt"))
        return true;
    const int hour = take_number(at, 1, 2);
    const int minute = take_one_of(at, ":") ? take_number(at, 2, 2) : -1;
    const int second = take_one_of(at, ":") ? take_number(at, 2, 2) : 0;
    const int64_t time = hour * HOUR_US + minute * MINUTE_US + second * SECOND_US;
    *moment += time;
    return hour >= 0 && minute >= 0 && minute < 60 && second >= 0 && second < 60 && time <= DAY_US;
}

bool moment_parse(const char *text, bool utc, int64_t *moment, struct error *error)
{
    const char *at = text;
    if ((take_day_name(&at, "today", 0, utc, moment) ||
         take_day_name(&at, "yesterday", 1, utc, moment) || take_date(&at, moment)) &&
        take_time(&at, moment) && *at == '\0')
        return true;
    const size_t digits = strspn(text, "0123456789");
    const bool is_ambiguous =
        digits > 0 && digits <= 2 && text[digits] && strchr("-/.", text[digits]);
    error_set_usage(error, "'%s' is %s", text,
                    is_ambiguous ? "ambiguous: put the year first" : "not a date or time");
    error_hint(error, "these work: 2025-03-04, '2025-03-04 11:00', 2025-03-04T11:00:30, "
                      "2025/03/04, 2025.063, today, yesterday");
    return false;
}

bool window_parse(const char *text, bool utc, struct window *window, struct error *error)
{
    const char *dots = strstr(text, "..");
    char from[64];
    snprintf(from, sizeof from, "%.*s", (int)(dots ? (size_t)(dots - text) : strlen(text)), text);
    if (!moment_parse(from, utc, &window->from, error))
        return false;
    window->to = window->from + DAY_US;
    if (!dots)
        return !strchr(text, ':') || fail_usage(error, "'%s' needs an end: FROM..TO", text);
    if (!moment_parse(dots + 2, utc, &window->to, error))
        return false;
    return window->from < window->to ||
           fail_usage(error, "'%s' holds no time: its end is exclusive, and has to be later", text);
}

bool bucket_parse(const char *text, struct bucket *bucket, struct error *error)
{
    static const struct {
        const char *name;
        struct bucket bucket;
    } named[] = {
        {"total", {GRAIN_TOTAL, 0}},   {"month", {GRAIN_MONTH, 0}},
        {"week", {GRAIN_WEEK, 0}},     {"day", {GRAIN_DAY, 0}},
        {"hour", {GRAIN_MINUTES, 60}}, {"interval", {GRAIN_INTERVAL, 0}},
    };
    for (size_t i = 0; i < COUNT_OF(named); i++) {
        *bucket = named[i].bucket;
        if (strcasecmp(text, named[i].name) == 0)
            return true;
    }
    const char *at = text;
    *bucket = (struct bucket){GRAIN_MINUTES, take_number(&at, 1, 6)};
    const bool is_hours = strcasecmp(at, "h") == 0 && bucket->minutes < 10000;
    bucket->minutes *= is_hours ? 60 : 1;
    return (bucket->minutes > 0 && (is_hours || strcasecmp(at, "m") == 0)) ||
           fail_usage(error,
                      "--by takes total, month, week, day, hour, interval or a length such as 15m, "
                      "not '%s'",
                      text);
}

bool lookback_parse(const char *text, struct lookback *lookback, struct error *error)
{
    static const struct {
        const char *suffix;
        struct lookback one;
    } units[] = {{"h", {1, 'h'}}, {"d", {1, 'd'}}, {"w", {7, 'd'}}, {"mo", {1, 'm'}}};
    const char *at = text;
    const int count = take_number(&at, 1, 4);
    for (size_t i = 0; count > 0 && i < COUNT_OF(units); i++) {
        *lookback = (struct lookback){count * units[i].one.count, units[i].one.unit};
        if (strcasecmp(at, units[i].suffix) == 0)
            return true;
    }
    return fail_usage(error, "--last takes a length such as 12h, 7d, 4w or 13mo, not '%s'", text);
}

bool horizon_parse(const char *text, int *days, struct error *error)
{
    static const struct {
        const char *suffix;
        double days;
    } units[] = {{"", 365 / 12.0}, {"mo", 365 / 12.0}, {"m", 365 / 12.0},
                 {"d", 1},         {"w", 7},           {"y", 365}};
    const char *at = text;
    const int count = take_number(&at, 1, 4);
    for (size_t i = 0; count >= 0 && i < COUNT_OF(units); i++) {
        *days = (int)(count * units[i].days + 0.5);
        if (strcasecmp(at, units[i].suffix) == 0 && *days <= 10 * 365)
            return true;
    }
    return fail_usage(error, "--horizon takes up to ten years, as in 90d, 6mo or 2y, not '%s'",
                      text);
}

// From 0 for Monday, or -1.
static int take_weekday(const char **at)
{
    static const char *const names[] = {"monday", "tuesday",  "wednesday", "thursday",
                                        "friday", "saturday", "sunday"};
    size_t length = 0;
    while (isalpha((unsigned char)(*at)[length]))
        length++;
    *at += length;
    for (int day = 0; length >= 3 && day < 7; day++)
        if (strncasecmp(*at - length, names[day], length) == 0)
            return day;
    return -1;
}

bool days_parse(const char *text, struct shift *shift, struct error *error)
{
    shift->skips_holidays = strcasecmp(text, "working") == 0;
    const char *at = shift->skips_holidays ? "mon-fri" : text;
    do {
        const int first = take_weekday(&at);
        const int last = take_one_of(&at, "-") ? take_weekday(&at) : first;
        if (first < 0 || last < 0 || (*at && *at != ','))
            return fail_usage(
                error, "--days takes days such as mon-fri or sat,sun, or working, not '%s'", text);
        for (int day = first; day <= last + (last < first ? 7 : 0); day++)
            shift->days |= 1U << day % 7;
    } while (take_one_of(&at, ","));
    return true;
}

// In minutes, or -1.
static int take_time_of_day(const char **at)
{
    const int hour = take_number(at, 1, 2);
    const int minute = take_one_of(at, ":") ? take_number(at, 2, 2) : 0;
    return hour >= 0 && minute >= 0 && minute < 60 && hour * 60 + minute <= 24 * 60
               ? hour * 60 + minute
               : -1;
}

bool hours_parse(const char *text, struct shift *shift, struct error *error)
{
    const int day = 24 * 60;
    const char *at = text;
    const int start = take_time_of_day(&at);
    const int end = take_one_of(&at, "-") ? take_time_of_day(&at) : -1;
    if (start < 0 || end < 0 || *at || start == end)
        return fail_usage(
            error, "--hours takes two times such as 08:00-18:00 or 22:00-06:00, not '%s'", text);
    if (start % 15 != 0 || end % 15 != 0)
        return fail_usage(error, "--hours takes times on a quarter of an hour, not '%s'", text);
    shift->start = start % day;
    shift->minutes = (end - start + day - 1) % day + 1;
    return true;
}
