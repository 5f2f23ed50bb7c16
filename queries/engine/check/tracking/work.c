#include "queries/engine/check/tracking/work.h"

#include "queries/engine/select/statement.h"

// An interval's ends are a little off the hour, and its records are written a little later.
#define SLACK_US (2 * MINUTE_US)

uint32_t hours_of(struct window time)
{
    const int64_t slack = time.to - time.from > 2 * SLACK_US ? SLACK_US : (time.to - time.from) / 2;
    const int64_t first = (time.from + slack) / HOUR_US;
    uint32_t hours = 0;
    for (int64_t hour = first; hour <= (time.to - slack) / HOUR_US && hour < first + 24; hour++)
        hours |= 1U << hour % 24;
    return hours;
}

static int count_hours(uint32_t hours)
{
    return __builtin_popcount(hours);
}

// Calls are only compared with the same object's on another day, so it does no harm that two traces
// count them.
#define WORK_SQL(name, calls, source)                                                          \
    "SELECT qmgr, " name ", strftime('%s', min(covers_from)), strftime('%s', max(covers_to))," \
    " total(" calls ") FROM " source " GROUP BY period, 1, 2"
#define QUEUE_CALLS "GET_COUNT + PUT_COUNT + PUT1_COUNT"

static const struct {
    enum dimension dimension;
    const char *select;
} sources[] = {
    {DIMENSION_QUEUE, WORK_SQL("queue", QUEUE_CALLS, "selected_queues")},
    {DIMENSION_QUEUE, WORK_SQL("queue", "PUT + PUT1 + GET", "selected_qqst")},
    {DIMENSION_CHANNEL, WORK_SQL("channel", QUEUE_CALLS, "selected_queues")},
    {DIMENSION_CHANNEL, WORK_SQL("channel", "MSG_ALL_COUNT", "selected_qcst")},
    {DIMENSION_APPLICATION, WORK_SQL("application", "ROW_COUNT", "selected_tasks")},
    {DIMENSION_QMGR, WORK_SQL("''", "GET + PUT + PUT1", "selected_qmst")},
    {DIMENSION_QMGR, WORK_SQL("''", "0", "selected_coverage")},
};

// Another check is taken to be of its newest day, unless it named its time.
static struct selection selection_of_check(struct tracker *tracker, const char *as_of)
{
    struct selection selection = selection_of_systems(tracker->request->selection);
    selection = unmerged(&selection, (struct bucket){GRAIN_MINUTES, 60});
    selection.warn = NULL;
    selection.folds[selection.fold_count++] = FOLD_DYNAMIC;
    sqlite3_stmt *row = tracker_run(tracker,
                                    "SELECT strftime('%s', coalesce(SELECTED_FROM, date(AS_OF))),"
                                    " strftime('%s', coalesce(SELECTED_TO, date(AS_OF, '1 day')))"
                                    " FROM tracked_checks WHERE AS_OF = ?3 AND AS_OF <> ?2",
                                    "", PARAMETERS(value_string(as_of)));
    if (row)
        selection_limit(&selection, (struct window){sqlite3_column_int64(row, 0) * SECOND_US,
                                                    sqlite3_column_int64(row, 1) * SECOND_US});
    return selection;
}

static void add_work(struct tracker *tracker, const char *as_of, size_t source)
{
    const struct selection selection = selection_of_check(tracker, as_of);
    sqlite3_stmt *rows = tracker->ok
                             ? select_prepare(tracker->request->db, "check", sources[source].select,
                                              &selection, tracker->error)
                             : NULL;
    if (!rows && tracker->ok && tracker->error->needs_detail) // Only days are left of that time.
        return;
    while (tracker_next(tracker, rows)) {
        const struct window time = {sqlite3_column_int64(rows, 2) * SECOND_US,
                                    sqlite3_column_int64(rows, 3) * SECOND_US};
        tracker_run(tracker, "INSERT INTO temp.hours_at_work VALUES (?3, ?4, ?5, ?6, ?7, ?8)", "",
                    PARAMETERS(value_string(as_of), value_integer(sources[source].dimension),
                               sql_column(rows, 1), sql_column(rows, 0),
                               value_integer(hours_of(time)), sql_column(rows, 4)));
    }
    sqlite3_finalize(rows);
}

// Most checks resolve nothing, so the records are read only when they are first wanted. A row with
// no name marks that they have been.
static void read_work(struct tracker *tracker, const char *as_of, enum dimension dimension)
{
    const struct value key[] = {value_string(as_of), value_integer(dimension)};
    if (tracker_run(tracker, "SELECT 1 FROM temp.hours_at_work WHERE as_of = ?3 AND dimension = ?4",
                    "", PARAMETERS(key[0], key[1])))
        return;
    tracker_run(tracker, "INSERT INTO temp.hours_at_work (as_of, dimension) VALUES (?3, ?4)", "",
                PARAMETERS(key[0], key[1]));
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        if (sources[i].dimension == dimension)
            add_work(tracker, as_of, i);
}

bool work_begin(sqlite3 *db, struct error *error)
{
    return sql_run(db,
                   "CREATE TEMP TABLE hours_at_work (as_of, dimension, name, qmgr, hours, calls);"
                   "CREATE INDEX temp.hours_by_name ON hours_at_work (as_of, dimension, name)",
                   NO_PARAMETERS, error);
}

struct work {
    uint32_t hours; // Those of the habit that have records.
    double calls;   // In those.
};

static struct work work_of(struct tracker *tracker, enum dimension dimension, const char *name,
                           struct habit habit, const char *as_of)
{
    read_work(tracker, as_of, dimension);
    struct work work = {0};
    for (sqlite3_stmt *row =
             tracker_run(tracker,
                         "SELECT qmgr, hours, calls FROM temp.hours_at_work"
                         " WHERE as_of = ?3 AND dimension = ?4 AND name = ?5 AND hours & ?6",
                         "",
                         PARAMETERS(value_string(as_of), value_integer(dimension),
                                    value_string(name), value_integer(habit.hours)));
         row; row = tracker_next(tracker, row)) {
        if (!has_member(habit.members, sql_text(row, 0)))
            continue;
        work.hours |= (uint32_t)sqlite3_column_int(row, 1) & habit.hours;
        work.calls += sqlite3_column_double(row, 2);
    }
    return work;
}

static bool is_day_off(struct tracker *tracker, const char *as_of, const char *members)
{
    char first[MEMBER_SIZE];
    member_next(&members, first);
    return tracker_run(tracker, "SELECT 1 WHERE " IS_DAY_OFF_SQL("?3", "?4"), "",
                       PARAMETERS(value_string(as_of), value_string(first)));
}

static enum dimension what_has_to_work(const struct finding *finding)
{
    static const enum dimension kinds[] = {DIMENSION_QUEUE, DIMENSION_CHANNEL,
                                           DIMENSION_APPLICATION};
    for (size_t i = 0; !rule_tracks(finding->rule, "idle") && i < COUNT_OF(kinds); i++)
        if (*finding->names[kinds[i]])
            return kinds[i];
    return DIMENSION_QMGR;
}

bool was_at_work(struct tracker *tracker, const struct finding *finding, struct habit habit,
                 const char *as_of)
{
    const uint32_t recorded = work_of(tracker, DIMENSION_QMGR, "", habit, as_of).hours;
    if (2 * count_hours(recorded) <= count_hours(habit.hours))
        return false;
    const enum dimension dimension = what_has_to_work(finding);
    const char *name = dimension == DIMENSION_QMGR ? "" : finding->names[dimension];
    const struct work now = work_of(tracker, dimension, name, habit, as_of);
    if (now.calls > 0 && (!is_day_off(tracker, as_of, habit.members) ||
                          is_day_off(tracker, habit.as_of, habit.members)))
        return true;
    // A weekend's trickle says nothing of a working day. What tripped with no calls needs none.
    return now.hours &&
           2 * now.calls >= work_of(tracker, dimension, name, habit, habit.as_of).calls;
}
