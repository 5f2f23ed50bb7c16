// Which rows a report, rule or export sees, and how they are bucketed in time.
#pragma once

#include "parsers/base/clock.h"
#include "parsers/base/error.h"
#include "parsers/records/field.h"

enum grain {
    GRAIN_DEFAULT, // The report's own.
    GRAIN_TOTAL,
    GRAIN_DAY,
    GRAIN_MINUTES,
    GRAIN_INTERVAL, // The interval's start; for a brief task, its minute.
    GRAIN_WEEK,     // From Monday.
    GRAIN_MONTH,
};

struct bucket {
    enum grain grain;
    int minutes;
};

// A pattern matches in any letter case, with * as a wildcard.
struct filter {
    enum dimension dimension;
    const char *pattern;
};

enum {
    MAX_PATTERNS = 512
};

// Some hours of some weekdays. One that crosses midnight belongs to the day on which it starts.
struct shift {
    unsigned days;       // A bit for each, from Monday; 0 for all.
    int start, minutes;  // The start is in minutes too. With no length, it is the whole day.
    bool skips_holidays; // Those of --calendar.
};

// A length of time that ends with the newest data.
struct lookback {
    int count; // 0 for none.
    char unit; // 'h', 'd', or 'm' for months.
};

// What the queue managers are merged into.
enum merging {
    MERGE_BY_QSG,
    MERGE_BY_LPAR, // Whose name then takes the queue manager's place.
    MERGE_ALL,
};

#define FOLD_DYNAMIC "dynamic"

// A table of one row, for what looks ahead. The last day is that of the database's newest records,
// whichever queue manager wrote them, unless --to comes first.
#define SELECTED_TIMES "selected_times(last_day, horizon_days)"

// {0} selects everything. buckets.h says where a record counts.
struct selection {
    int64_t from, to;     // Moments; `to` is exclusive.
    int64_t at;           // Only the intervals that cover this second.
    struct lookback last; // selection_settle() turns it into `from` and `to`.
    struct shift shift;
    bool has_from, has_to, has_at;
    bool utc;
    bool written; // Place and select by the time in the header instead.
    bool has_horizon;
    int horizon_days;
    struct bucket by;
    enum merging merging;
    bool per_qsg;
    bool keeps_members; // With MERGE_BY_LPAR: `qmgr` is the LPAR, a tab and the queue manager.
    // A row passes if, in each dimension, it matches any of the filters.
    size_t filter_count;
    struct filter filters[MAX_PATTERNS];
    // Queue names that start with one of these are shown as that prefix and a *. With FOLD_DYNAMIC,
    // dynamic queues are shown as their model.
    size_t fold_count;
    const char *folds[MAX_PATTERNS];

    // Spares the work for rows that will not be shown. Where the model is read by this dimension,
    // it gives only the values in this JSON array.
    struct {
        const char *dimension, *values;
    } only;

    // What the SQL itself asks for.
    struct bucket reads; // The grain of `period`, if that is not `by`.
    bool reads_history;  // The time before `from` too.
    bool mixes_sources;  // One that cannot apply a filter gives no rows, if another can.
    bool drops_commits;  // A filter on queues leaves out the commits of their tasks.
    bool whole_records;  // None is shared out between buckets.
    bool needs_proof;    // It reads single rows, unless it can be shown to add up.

    bool is_portable; // Other clients are to run the SQL, so it takes no shortcuts.

    // What the plan has found. A record that is shared out is selected if any part of it is.
    bool shares_out;
    bool cuts_every_edge; // Members may be out of step, and a rate is over the time of several.
    int64_t longest_span; // No record is longer.

    struct memo *memo;                 // Shared by the statements of one run; may be NULL.
    void (*warn)(const char *message); // Told of what an answer leaves out; may be NULL.
};

// The name of both the option and the sources' column: "queue".
extern const char *const dimension_names[FILTER_COUNT];

// The forms of --from and --to, and of --by. A wrong one is a usage error that shows the right
// ones.
bool moment_parse(const char *text, bool utc, int64_t *moment, struct error *error);
bool bucket_parse(const char *text, struct bucket *bucket, struct error *error);

// The forms of --horizon, --last, --days and --hours.
bool horizon_parse(const char *text, int *days, struct error *error);
bool lookback_parse(const char *text, struct lookback *lookback, struct error *error);
bool days_parse(const char *text, struct shift *shift, struct error *error);
bool hours_parse(const char *text, struct shift *shift, struct error *error);

struct window {
    int64_t from, to; // `to` is exclusive.
};

#define ALL_TIME ((struct window){0, INT64_MAX / 2})

// FROM..TO, or a date alone for that day.
bool window_parse(const char *text, bool utc, struct window *window, struct error *error);

static inline void selection_limit(struct selection *selection, struct window window)
{
    selection->has_from = selection->has_to = true;
    selection->has_at = false;
    selection->from = window.from;
    selection->to = window.to;
}

// What --from and --to leave.
static inline struct window selection_window(const struct selection *selection)
{
    return (struct window){selection->has_from ? selection->from : ALL_TIME.from,
                           selection->has_to ? selection->to : ALL_TIME.to};
}

static inline bool selection_has_shift(const struct selection *selection)
{
    return selection->shift.days || selection->shift.minutes;
}

static inline bool selection_limits_time(const struct selection *selection)
{
    return selection->has_from || selection->has_to || selection->has_at ||
           selection_has_shift(selection);
}

static inline bool selection_is_narrowed(const struct selection *selection)
{
    return selection_limits_time(selection) || selection->filter_count > 0;
}

bool bucket_is_aligned(struct bucket bucket, int minutes);

// Whether every bucket, limit and shift starts on a multiple of so many minutes, a day at most.
bool selection_is_aligned(const struct selection *selection, int minutes);

bool selection_folds_dynamic(const struct selection *selection);

// Without the filters on queues, pools and so on, which only some records can apply.
struct selection selection_of_systems(const struct selection *selection);
