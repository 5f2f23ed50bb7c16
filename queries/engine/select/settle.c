#include "queries/engine/select/settle.h"

#include "queries/engine/select/pattern.h"
#include "queries/engine/select/scan.h"
#include "schema/history/newest.h"
#include "schema/rollup/dynamic.h"
#include "schema/structure.h"

#include <stdio.h>

static int64_t months_before(int64_t moment, int months)
{
    const struct date date = date_of_moment(moment);
    const int count = date.year * 12 + date.month - 1 - months;
    const int64_t same_day =
        moment_of_date((struct date){count / 12, count % 12 + 1, 1}) + (date.day - 1) * DAY_US;
    const int64_t next_month =
        moment_of_date((struct date){(count + 1) / 12, (count + 1) % 12 + 1, 1});
    return same_day < next_month ? same_day : next_month;
}

static bool settle_lookback(sqlite3 *db, struct selection *selection, struct error *error)
{
    const struct lookback last = selection->last;
    const int64_t step = last.unit == 'h' ? TOTALS_MINUTES * MINUTE_US : DAY_US;
    struct newest newest;
    if (!newest_data(db, selection->utc, &newest, error))
        return false;
    const int64_t latest = last.unit == 'h' ? newest.ended - JITTER_US : newest.middle;
    const int64_t to = (floor_divide(latest, step) + 1) * step;
    const int64_t from = last.unit == 'm' ? months_before(to, last.count)
                                          : to - last.count * (last.unit == 'h' ? HOUR_US : DAY_US);
    selection_limit(selection, (struct window){from > 0 ? from : 0, to});
    selection->last.count = 0;
    return true;
}

static bool store_has_name(sqlite3 *db, const struct table *table, enum store store,
                           const struct selection *one, int64_t *found, struct error *error)
{
    if (store_is_summary(store) && !database_has_table(db, store_name(table, store).text))
        return true;
    struct scan scan = {sqlite3_str_new(db), &(struct source){.table = table}, one, .store = store};
    APPEND(&scan, "SELECT 1 FROM \"%w\" AS t WHERE 1", store_name(table, store).text);
    append_filters(&scan, FILTER_COUNT);
    sqlite3_stmt *statement = sql_prepare_built(db, scan.sql, error);
    if (statement)
        selection_bind(statement, one);
    const bool ok = statement && sql_repeat(statement, NO_PARAMETERS, found, error);
    sqlite3_finalize(statement);
    return ok;
}

// Totals have every name that the rows of tasks have, and coverage has every system.
static bool is_known(sqlite3 *db, struct filter filter, int64_t *found, struct error *error)
{
    const struct selection one = {.filter_count = 1, .filters = {filter}};
    bool ok = true;
    for (size_t i = 0; ok && !*found && i <= TABLE_COUNT; i++) {
        const struct table *table = i < TABLE_COUNT ? tables[i] : &coverage_table;
        if (table == &wtid_table || !table_has_dimension(table, filter.dimension) ||
            (filter.dimension <= DIMENSION_QMGR) != (table == &coverage_table))
            continue;
        ok = store_has_name(db, table, table_has_totals(table) ? STORE_TOTALS : STORE_ROWS, &one,
                            found, error) &&
             (*found || store_has_name(db, table, STORE_DAILY, &one, found, error));
    }
    return ok;
}

// Whether a pattern may match some name that is folded as that prefix and a *.
static bool may_match_folded(const char *pattern, const char *folded)
{
    const size_t prefix = strlen(folded) - 1;
    const size_t head = strcspn(pattern, "*");
    if (sqlite3_strnicmp(pattern, folded, (int)(head < prefix ? head : prefix)) != 0)
        return false;
    if (head < prefix)
        return pattern[head] == '*';
    return name_matches(folded, "AMQ.*|CSQ.*") ||
           prefix + strspn(pattern + prefix, "0123456789ABCDEFabcdef") == head;
}

static bool warn_of_folded_names(sqlite3 *db, const struct selection *selection,
                                 const struct table *folded, struct filter filter,
                                 struct error *error)
{
    const struct store_name table = store_name(folded, STORE_DAILY);
    const struct field *field = dimension_field(folded, filter.dimension);
    if (!field || !field_names_a_queue(field) || !database_has_table(db, table.text))
        return true;
    const char *column = field->column;
    const struct window window = selection_window(selection);
    struct scan scan = {sqlite3_str_new(db), &(struct source){.table = folded}, selection,
                        .store = STORE_DAILY};
    APPEND(&scan,
           "SELECT DISTINCT t.\"%w\" FROM \"%w\" AS t WHERE t.\"%w\" GLOB '*[*]'"
           " AND ENDED_US > %lld AND BEGAN_US < %lld",
           column, table.text, column, (long long)window.from, (long long)window.to);
    struct selection same_kind = {0};
    for (size_t i = 0; i < selection->filter_count; i++)
        if (selection->filters[i].dimension == filter.dimension)
            same_kind.filters[same_kind.filter_count++] = selection->filters[i];
    scan.selection = &same_kind;
    APPEND(&scan, " AND NOT (1");
    append_filters(&scan, FILTER_COUNT);
    APPEND(&scan, ")");
    sqlite3_stmt *names = sql_prepare_built(db, scan.sql, error);
    if (names)
        selection_bind(names, &same_kind);
    bool ok = true;
    while (sql_next(names, &ok, error)) {
        char message[512];
        snprintf(message, sizeof message,
                 "summaries hold some dynamic queues only as '%.50s', which --%s '%.200s' cannot "
                 "tell apart, so it leaves them out",
                 sql_text(names, 0), dimension_names[filter.dimension], filter.pattern);
        if (may_match_folded(filter.pattern, sql_text(names, 0)))
            selection->warn(message);
    }
    sqlite3_finalize(names);
    return ok;
}

bool selection_settle(sqlite3 *db, struct selection *selection, struct error *error)
{
    if (selection->last.count > 0 && !settle_lookback(db, selection, error))
        return false;
    for (size_t i = 0; selection->warn && i < selection->filter_count; i++) {
        const struct filter filter = selection->filters[i];
        int64_t found = 0;
        if (!is_known(db, filter, &found, error) ||
            !warn_of_folded_names(db, selection, &wq_table, filter, error) ||
            !warn_of_folded_names(db, selection, &qqst_table, filter, error))
            return false;
        char message[512];
        snprintf(message, sizeof message,
                 "--%s '%.200s' matches no name in the database; give a whole name, or use * as a "
                 "wildcard",
                 dimension_names[filter.dimension], filter.pattern);
        if (!found)
            selection->warn(message);
    }
    return true;
}
