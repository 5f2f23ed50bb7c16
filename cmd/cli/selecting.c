#include "cmd/cli/selecting.h"

#include "cmd/cli/message.h"

#include <ctype.h>

const struct option_spec time_options[] = {
    {"from", 0, "T", "From this time on: 2025-03-04, '2025-03-04 11:00'"},
    {"to", 0, "T", "Up to this time, exclusive; also 2025.063, today"},
    {0},
};

const struct option_spec span_options[] = {
    {"last", 0, "12h|7d|4w|13mo", "So long, up to the newest data; any number works"},
    {"at", 0, "T", "Only the intervals that cover this moment"},
    {0},
};

const struct option_spec calendar_options[] = {
    {"days", 0, "DAYS", "Only these days: mon-fri, sat,sun, working"},
    {"hours", 0, "FROM-TO", "Only this shift: 08:00-18:00, 22:00-06:00"},
    {"written", 0, NULL, "Go by when records were written, not by the time that they cover"},
    {0},
};

const struct option_spec filter_options[] = {
    {"utc", 0, NULL, "Times are UTC rather than each LPAR's own"},
    {"lpar", 0, "NAME", "Only this system; filters repeat and take *"},
    {"qsg", 0, "NAME", "Only this queue sharing group"},
    {"qmgr", 0, "NAME", "Only this queue manager"},
    {"queue", 0, "NAME", "Only this queue, by its base name"},
    {"structure", 0, "NAME", "Only this CF structure"},
    {"channel", 0, "NAME", "Only this channel"},
    {"application", 0, "NAME", "Only this transaction, PSB, job or channel"},
    {"pool", 0, "N", "Only this buffer pool"},
    {"pageset", 0, "N", "Only this page set"},
    {"open-name", 0, "NAME", "Only this queue, by the name that was opened"},
    {"user", 0, "NAME", "Only this user"},
    {"connection", 0, "NAME", "Only this CICS region, IMS system or job"},
    {"service", 0, "NAME", "Only this business service of --service-map"},
    {0},
};

const struct option_spec bucket_options[] = {
    {"by", 0, "total|month|week|day|hour|interval|15m",
     "Time buckets; any number of minutes works"},
    {0},
};

const struct option_spec grouping_options[] = {
    {"per", 0, "qmgr|qsg|lpar|all", "Merge the queue managers of each group, LPAR, or all"},
    {"fold", 0, "PREFIX", "Merge the queues whose names start so, or 'dynamic' ones; repeats"},
    {"horizon", 0, "LENGTH", "How far ahead sizing looks (default: 12mo)"},
    {"sort", 0, "COLUMN", "Order by it; add :asc or :desc to choose"},
    {"top", 0, "N", "Only the first N rows"},
    {"columns", 0, "NAME,...", "Only these columns, in this order"},
    {0},
};

static bool read_end(const struct arguments *arguments, const char *name, bool utc, bool *is_given,
                     int64_t *moment, struct error *error)
{
    const char *text = argument(arguments, name);
    *is_given = text;
    return !text || moment_parse(text, utc, moment, error);
}

static bool read_patterns(const struct arguments *arguments, struct selection *selection,
                          struct error *error)
{
    const char *pattern;
    if (arguments->option_count > MAX_PATTERNS)
        return fail_usage(error, "more than %d filters; use * to shorten the list", MAX_PATTERNS);
    for (enum dimension dimension = DIMENSION_LPAR; dimension < FILTER_COUNT; dimension++)
        for (size_t at = 0;
             (pattern = argument_next(arguments, dimension_names[dimension], &at));) {
            // MQ's own commands and messages number them 00 to 99.
            if ((dimension == DIMENSION_POOL || dimension == DIMENSION_PAGESET) &&
                pattern[0] == '0' && isdigit((unsigned char)pattern[1]))
                pattern++;
            selection->filters[selection->filter_count++] = (struct filter){dimension, pattern};
        }
    for (size_t at = 0; (pattern = argument_next(arguments, "fold", &at));)
        selection->folds[selection->fold_count++] = pattern;
    return true;
}

static bool read_calendar(const struct arguments *arguments, struct selection *selection,
                          struct error *error)
{
    const char *last = argument(arguments, "last");
    const char *days = argument(arguments, "days");
    const char *hours = argument(arguments, "hours");
    const char *horizon = argument(arguments, "horizon");
    selection->has_horizon = horizon;
    if (!read_end(arguments, "at", selection->utc, &selection->has_at, &selection->at, error))
        return false;
    if ((selection->has_from || selection->has_to) + selection->has_at + (last != NULL) > 1)
        return fail_usage(error, "choose the time in one way: --from and --to, --last, or --at");
    if (selection->has_at && selection->written)
        return fail_usage(error, "--at goes by the time that records cover, so not with --written");
    return (!last || lookback_parse(last, &selection->last, error)) &&
           (!horizon || horizon_parse(horizon, &selection->horizon_days, error)) &&
           (!days || days_parse(days, &selection->shift, error)) &&
           (!hours || hours_parse(hours, &selection->shift, error));
}

bool selection_from(const struct arguments *arguments, struct selection *selection,
                    struct error *error)
{
    const char *by = argument(arguments, "by");
    const bool utc = argument(arguments, "utc");
    int per = 0;
    *selection = (struct selection){
        .utc = utc, .written = argument(arguments, "written"), .warn = warn_once};
    if (!read_end(arguments, "from", utc, &selection->has_from, &selection->from, error) ||
        !read_end(arguments, "to", utc, &selection->has_to, &selection->to, error) ||
        !read_calendar(arguments, selection, error) ||
        (by && !bucket_parse(by, &selection->by, error)) ||
        !argument_choice(arguments, "per", &per, error) ||
        !read_patterns(arguments, selection, error))
        return false;
    selection->per_qsg = per > 0;
    selection->merging = per > 0 ? (enum merging)(per - 1) : MERGE_BY_QSG;
    if (selection->has_from && selection->has_to && selection->to <= selection->from) {
        error_set_usage(error, "--to has to be later than --from");
        error_hint(error, "--to is exclusive: for one whole day, give the next day's date");
        return false;
    }
    return true;
}

bool ordering_from(const struct arguments *arguments, struct ordering *ordering,
                   struct error *error)
{
    *ordering = (struct ordering){.sort = argument(arguments, "sort"),
                                  .columns = argument(arguments, "columns")};
    return argument_integer(arguments, "top", 1, INT32_MAX, &ordering->top, error);
}
