#include "queries/engine/check/baseline.h"

#include "queries/engine/select/statement.h"

#include <assert.h>

extern const struct embedded_set queries_baselines;

enum {
    BASELINE_WEEKS = 6,
    MAX_LIKE_DAYS = 24, // Eight of each kind.
};

#define WEEK_US (7 * DAY_US)

static const char *script(const char *name)
{
    const struct embedded *file = queries_baselines.files;
    while (file->name && strcmp(file->name, name) != 0)
        file++;
    assert(file->text);
    return file->text;
}

// The table has the statement's columns, behind two that say which checked hour a row stands for.
static sqlite3_stmt *prepare_insert(sqlite3 *db, const char *table, sqlite3_stmt *rows,
                                    struct error *error)
{
    sqlite3_str *create = sqlite3_str_new(db);
    sqlite3_str *insert = sqlite3_str_new(db);
    sqlite3_str_appendf(create, "CREATE TEMP TABLE IF NOT EXISTS %s (weeks_ago, for_hour", table);
    sqlite3_str_appendf(insert, "INSERT INTO %s VALUES (?1, datetime(?3, ?2 || ' days')", table);
    for (int i = 0; i < sqlite3_column_count(rows); i++) {
        sqlite3_str_appendf(create, ", %s", sqlite3_column_name(rows, i));
        sqlite3_str_appendf(insert, ", ?%d", i + 3);
    }
    sqlite3_str_appendall(create, ")");
    sqlite3_str_appendall(insert, ")");
    sqlite3_stmt *statement = sql_run_built(db, create, NO_PARAMETERS, error)
                                  ? sql_prepare(db, sqlite3_str_value(insert), NO_PARAMETERS, error)
                                  : NULL;
    text_free(insert);
    return statement;
}

// `days_ago` is NULL for a baseline that the user has named, which stands for every hour.
static bool fill(sqlite3 *db, const char *table, const char *select, struct selection selection,
                 int weeks_ago, struct value days_ago, struct error *error)
{
    sqlite3_stmt *rows = select_prepare(db, "baseline", select, &selection, error);
    if (!rows && error->needs_detail) { // The table is still made, with none of that time.
        selection_limit(&selection, (struct window){0, 0});
        rows = select_prepare(db, "baseline", select, &selection, error);
    }
    if (!rows)
        return false;
    sqlite3_stmt *insert = prepare_insert(db, table, rows, error);
    bool ok = insert != NULL;
    while (sql_next(rows, &ok, error)) {
        for (int i = 0; i < sqlite3_column_count(rows); i++)
            sqlite3_bind_value(insert, i + 3, sqlite3_column_value(rows, i));
        ok = sql_repeat(insert, PARAMETERS(value_integer(weeks_ago), days_ago), NULL, error);
    }
    sqlite3_finalize(insert);
    sqlite3_finalize(rows);
    return ok;
}

// As far back as there are hours.
static bool add_hours(sqlite3 *db, struct selection selection, int weeks_ago, struct value days_ago,
                      struct error *error)
{
    int64_t horizon;
    if (!read_horizon(db, "hourly", &horizon, error))
        return false;
    if (!selection.has_at && checked_window(&selection).from < horizon) {
        selection.has_from = true;
        selection.from = horizon;
    }
    return fill(db, "queue_hours", script("queue-hours"), selection, weeks_ago, days_ago, error) &&
           fill(db, "traced_hours", script("traced-hours"), selection_of_systems(&selection),
                weeks_ago, days_ago, error);
}

// The earlier holidays, month ends and so on, if one is among the checked days.
static bool add_like_days(sqlite3 *db, struct selection selection, struct window checked,
                          struct error *error)
{
    char from[STAMP_SIZE];
    char to[STAMP_SIZE];
    format_stamp(checked.from, from);
    format_stamp(checked.to, to);
    int64_t days[MAX_LIKE_DAYS + 1];
    size_t count = 0;
    bool ok = true;
    sqlite3_stmt *found = sql_prepare(db, script("like-days"),
                                      PARAMETERS(value_string(from), value_string(to)), error);
    while (count < MAX_LIKE_DAYS && sql_next(found, &ok, error))
        days[count++] = sqlite3_column_int64(found, 0);
    sqlite3_finalize(found);
    days[count] = 0; // With no such day, this one makes the table.
    for (size_t i = 0; ok && (i < count || i == 0); i++) {
        selection_limit(&selection, (struct window){days[i], days[i] + DAY_US});
        ok = fill(db, "like_hours", script("queue-hours"), selection, 0, value_null(), error);
    }
    return ok;
}

// Whole days, so that even a short check has enough hours to measure a queue's noise by.
static bool add_weeks(sqlite3 *db, struct selection selection, const struct survey *survey,
                      struct error *error)
{
    const struct window days = {floor_divide(survey->extent.placed.from, DAY_US) * DAY_US,
                                (floor_divide(survey->extent.placed.to, DAY_US) + 1) * DAY_US};
    for (int week = 1; survey->count > 0 && week <= BASELINE_WEEKS; week++) {
        selection_limit(&selection,
                        (struct window){days.from - week * WEEK_US, days.to - week * WEEK_US});
        if (!add_hours(db, selection, week, value_integer(INT64_C(7) * week), error))
            return false;
    }
    return add_like_days(db, selection, days, error) &&
           sql_run(db, script("unlike-days"), NO_PARAMETERS, error);
}

bool baseline_make_tables(const struct check_request *request, const struct survey *survey,
                          struct error *error)
{
    sqlite3 *db = request->db;
    const bool is_auto = request->baseline_kind == BASELINE_AUTO;
    struct selection selection = unmerged(request->selection, (struct bucket){GRAIN_MINUTES, 60});
    // Summaries fold them, and this week has to be like the others.
    if (is_auto)
        selection.folds[selection.fold_count++] = FOLD_DYNAMIC;
    if (!add_hours(db, selection, 0, value_integer(0), error))
        return false;
    if (!is_auto)
        selection_limit(&selection, request->baseline);
    char from[STAMP_SIZE];
    char to[STAMP_SIZE];
    format_stamp(request->baseline.from, from);
    format_stamp(request->baseline.to, to);
    return (is_auto ? add_weeks(db, selection, survey, error)
                    : add_hours(db, selection, 1, value_null(), error)) &&
           sql_run(db, script("baseline-qmgrs"), PARAMETERS(value_string(from), value_string(to)),
                   error) &&
           (!is_auto || sql_run(db, script("usual-queues"), NO_PARAMETERS, error));
}
