#include "queries/engine/select/plan/plan.h"

#include "queries/engine/memo/memo.h"
#include "queries/engine/select/buckets.h"
#include "queries/engine/select/plan/additive.h"
#include "queries/engine/select/plan/probe.h"
#include "queries/engine/select/scan_rows.h"
#include "schema/structure.h"

#include <stdio.h>
#include <stdlib.h>

struct planning {
    sqlite3 *db;
    const char *name;
    struct reading *reading;
    struct error *error;
};

void reading_free(struct reading *reading)
{
    if (!reading)
        return;
    for (size_t i = 0; i < reading->count; i++)
        source_columns_free(reading->uses[i].columns);
    for (size_t i = 0; i < reading->mentions.count * MODEL_MAX_PARTS; i++)
        sqlite3_free(reading->mentions.at[i / MODEL_MAX_PARTS].remembered[i % MODEL_MAX_PARTS]);
    sqlite3_free(reading->result_columns);
    sqlite3_free(reading->select);
    free(reading);
}

static bool check_filters(const struct planning *planning)
{
    const struct reading *reading = planning->reading;
    enum dimension dimension = DIMENSION_NONE;
    bool some_can = false;
    for (size_t i = 0; i < reading->count; i++) {
        const enum dimension own = source_unfilterable(&reading->uses[i].source, reading->asked);
        dimension = dimension ? dimension : own;
        some_can |= !own;
    }
    if (dimension && !(some_can && reading->asked->mixes_sources))
        return fail_usage(planning->error,
                          "%s cannot apply --%s: the records that it reads name no %s",
                          planning->name, dimension_names[dimension], dimension_names[dimension]);
    if (!selection_is_narrowed(reading->asked))
        return true;
    if (*reading->unfiltered_table) {
        error_set_usage(planning->error,
                        "%s cannot apply filters: it reads %s directly or through a view",
                        planning->name, reading->unfiltered_table);
        error_hint(planning->error,
                   "read sources such as selected_wtid instead; 'smfq describe' lists them");
        return false;
    }
    return reading->count > 0 ||
           fail_usage(planning->error, "%s cannot apply filters: it reads no table of SMF records",
                      planning->name);
}

static bool summaries_can_answer(const struct source_use *use, const struct selection *selection)
{
    const struct source *source = &use->source;
    if (!use->columns || source_filters_by_queues(source, selection) ||
        (source->kind == SOURCE_ROWS &&
         (table_is_of_tasks(source->table) || !table_is_mq(source->table))))
        return false;
    for (size_t i = 0; i < use->columns->count; i++)
        if (use->is_read[i] && use->columns->at[i].rollup == ROLLUP_NONE)
            return false;
    return true;
}

// STORE_ROWS if only the detail will do.
static enum store coarsest_store(const struct reading *reading)
{
    const struct selection *selection = &reading->selection;
    for (size_t i = 0; i < reading->count; i++)
        if (!reading->uses[i].source.is_of_suspects &&
            !summaries_can_answer(&reading->uses[i], selection))
            return STORE_ROWS;
    if (selection->written || !selection_is_aligned(selection, 60))
        return STORE_ROWS;
    return selection_is_aligned(selection, 24 * 60) ? STORE_DAILY : STORE_HOURLY;
}

// Prepares a query over the coverage of the statement's tables: a row of `columns` for each table.
static sqlite3_stmt *ask_coverage(const struct planning *planning,
                                  const struct selection *selection, enum store store,
                                  const char *outer, const char *columns, const char *condition)
{
    const struct reading *reading = planning->reading;
    sqlite3_str *sql = sqlite3_str_new(planning->db);
    sqlite3_str_appendf(sql, "SELECT %s FROM (", outer);
    for (size_t i = 0; i < reading->count; i++) {
        if (!is_first_of_its_records(reading, i))
            continue;
        sqlite3_str_appendf(sql, "%sSELECT %s", i ? " UNION ALL " : "", columns);
        append_coverage_scan(sql, selection, reading->uses[i].source.table, store);
        sqlite3_str_appendf(sql, " AND %s", condition);
    }
    sqlite3_str_appendall(sql, ") LIMIT 1");
    sqlite3_stmt *statement = sql_prepare_built(planning->db, sql, planning->error);
    if (statement)
        selection_bind(statement, selection);
    return statement;
}

static bool coverage_has(const struct planning *planning, enum store store, const char *condition,
                         bool *found)
{
    const struct selection *selection = &planning->reading->selection;
    sqlite3_stmt *row = ask_coverage(planning, selection, store, "1", "1", condition);
    bool has_rows = false;
    const bool ok = row && memo_has_rows(selection->memo, row, &has_rows, planning->error);
    *found |= has_rows;
    sqlite3_finalize(row);
    return ok;
}

// The days of the summaries that a selection touches.
static struct selection whole_days(const struct selection *selection)
{
    struct selection days = selection_of_systems(selection);
    if (days.written) // A record is written up to half its length after its middle.
        days.from -= LONGEST_TASK_US / 2;
    days.from = floor_divide(days.from, DAY_US) * DAY_US;
    days.to = floor_divide(days.to + DAY_US - 1, DAY_US) * DAY_US;
    days.shift = (struct shift){0};
    days.by = days.reads = (struct bucket){GRAIN_TOTAL, 0};
    days.written = false;
    return days;
}

// With no --from, the user has asked for whatever there is, so the finer data answers with a
// warning.
static bool refuse_or_warn(const struct planning *planning, enum store wanted, sqlite3_stmt *lost)
{
    const struct selection *selection = &planning->reading->selection;
    const bool is_hourly = wanted == STORE_HOURLY;
    char kept[128];
    snprintf(kept, sizeof kept, "from %s to %s only %s summaries are kept", sql_text(lost, 0),
             sql_text(lost, 1), sqlite3_column_int(lost, 2) ? "hourly and daily" : "daily");
    bool has_finer = false;
    if (!selection->has_from && !selection->has_at &&
        (!coverage_has(planning, STORE_TOTALS, "1", &has_finer) ||
         (is_hourly && !coverage_has(planning, STORE_HOURLY, "1", &has_finer))))
        return false;
    if (!has_finer) {
        error_set_usage(planning->error, "%s needs %s for this, but %s", planning->name,
                        is_hourly ? "hourly summaries or detail" : "detail", kept);
        error_hint(planning->error,
                   "choose a later time, or whole %s; 'smfq info' shows what is kept",
                   sqlite3_column_int(lost, 2) ? "hours" : "days");
        planning->error->needs_detail = true;
        return false;
    }
    char message[256];
    snprintf(message, sizeof message, "%s, so what needs %s leaves that time out", kept,
             is_hourly ? "hours" : "detail");
    if (selection->warn)
        selection->warn(message);
    return true;
}

static bool check_what_is_kept(const struct planning *planning, enum store wanted)
{
    const struct selection *selection = &planning->reading->selection;
    const struct selection days = whole_days(selection);
    const int64_t from = selection->has_at     ? selection->at
                         : selection->has_from ? selection->from
                                               : 0;
    char condition[256];
    snprintf(condition, sizeof condition, "%s%s >= %lld%s",
             selection->written ? "1000000 * strftime('%s', t.LAST_DATE || ' ' || t.LAST_TIME)"
                                : "t.ENDED_US",
             selection->utc ? " - 60000000 * t.ZONE_MINUTES" : "", (long long)from,
             wanted == STORE_HOURLY ? " AND NOT has_hours" : "");
    sqlite3_stmt *lost = ask_coverage(
        planning, &days, STORE_DAILY, "min(day), max(day), max(has_hours)",
        "date((t.BEGAN_US + t.ENDED_US) / 2000000, 'unixepoch') AS day,"
        " date((t.BEGAN_US + t.ENDED_US) / 2000000, 'unixepoch')"
        " >= coalesce((SELECT SINCE FROM horizons WHERE GRAIN = 'hourly'), '') AS has_hours",
        condition);
    bool ok = true;
    if (sql_next(lost, &ok, planning->error) && *sql_text(lost, 0))
        ok = refuse_or_warn(planning, wanted, lost);
    sqlite3_finalize(lost);
    return ok;
}

static bool warn_of_suspects(const struct planning *planning)
{
    const struct reading *reading = planning->reading;
    struct selection selection = selection_of_systems(&reading->selection);
    if (!selection.warn || selection.written)
        return true;
    for (size_t i = 0; i < reading->count; i++)
        if (reading->uses[i].source.is_of_suspects || !reading->uses[i].columns)
            return true;
    selection.written = true;
    int64_t any = 0;
    bool ok = sql_integer(planning->db, "SELECT 1 FROM packed_coverage WHERE SPAN_US IS NULL",
                          NO_PARAMETERS, &any, planning->error);
    if (!any)
        return ok;
    sqlite3_stmt *row =
        ask_coverage(planning, &selection, STORE_TOTALS, "1", "1", "t.SPAN_US IS NULL");
    if (sql_next(row, &ok, planning->error))
        selection.warn(
            "records whose time cannot be true are left out; 'smfq report suspects' lists them");
    sqlite3_finalize(row);
    return ok;
}

static bool find_longest_span(const struct planning *planning, enum store store, int64_t *longest)
{
    char sql[128];
    int64_t found = 0;
    snprintf(sql, sizeof sql, "SELECT max(SPAN_US) FROM \"%s\" WHERE " IS_LONG_SQL,
             store == STORE_TOTALS ? "packed_coverage" : store_name(&coverage_table, store).text);
    const bool ok = sql_integer(planning->db, sql, NO_PARAMETERS, &found, planning->error);
    *longest = found > *longest ? found : *longest;
    return ok;
}

static bool any_record(const struct planning *planning, const char *condition, bool *found)
{
    const enum store summary = planning->reading->coverage_summary;
    return (!store_is_summary(summary) || coverage_has(planning, summary, condition, found)) &&
           (*found || coverage_has(planning, STORE_TOTALS, condition, found));
}

static bool has_buckets(const struct selection *selection)
{
    return selection->by.grain > GRAIN_TOTAL && selection->by.grain != GRAIN_INTERVAL;
}

// Whether some rate is over the time of several queue managers.
static bool shares_time(const struct reading *reading)
{
    const bool merges = reading->selection.per_qsg;
    bool shares = false;
    for (size_t i = 0; i < reading->count; i++)
        shares |= merges && use_reads(&reading->uses[i], COLUMN_COVERED_SECS);
    for (const struct mention *at = reading->mentions.at;
         at < reading->mentions.at + reading->mentions.count; at++)
        shares |= mention_needs(at, "covered_secs") && !mention_needs(at, "member") &&
                  (merges || !mention_needs(at, "qmgr"));
    return shares;
}

// Of coverage. Free it with sqlite3_free().
static char *crossing_condition(const struct selection *selection)
{
    char *edges[2];
    for (int is_end = 0; is_end <= 1; is_end++) {
        struct scan scan = {sqlite3_str_new(NULL), &(struct source){.table = &coverage_table},
                            selection, .store = STORE_TOTALS};
        append_counted_edge(&scan, is_end);
        edges[is_end] = sqlite3_str_finish(scan.sql);
    }
    const struct window window = selection_window(selection);
    const struct piece_length length = piece_length(selection, "t.SPAN_US");
    return sqlite3_mprintf("t.SPAN_US > %lld AND (%s / %s < %s / %s OR %z < %lld OR %z >= %lld)",
                           (long long)LEAST_SHARED_US, edges[0], length.text, edges[1], length.text,
                           edges[0], (long long)window.from, edges[1], (long long)window.to);
}

// Cutting rows costs time, so it is done only if some record crosses an edge.
static bool choose_sharing(const struct planning *planning, enum purpose purpose)
{
    struct selection *selection = &planning->reading->selection;
    const enum store summary = planning->reading->coverage_summary;
    selection->cuts_every_edge = shares_time(planning->reading);
    selection->shares_out =
        has_buckets(selection) || (selection_limits_time(selection) && !selection->has_at);
    if (purpose == FOR_A_VIEW || !selection->shares_out)
        return true;
    char *crosses = crossing_condition(selection);
    bool is_crossed = false;
    selection->longest_span = LONG_SPAN_US;
    const bool ok = (crosses || fail_memory(planning->error)) &&
                    find_longest_span(planning, STORE_TOTALS, &selection->longest_span) &&
                    (!store_is_summary(summary) ||
                     find_longest_span(planning, summary, &selection->longest_span)) &&
                    any_record(planning, crosses, &is_crossed);
    sqlite3_free(crosses);
    selection->shares_out = is_crossed;
    selection->longest_span = is_crossed ? selection->longest_span : 0;
    return ok;
}

static bool warn_of_whole_records(const struct planning *planning)
{
    const struct reading *reading = planning->reading;
    const struct selection *selection = &reading->selection;
    bool has_periods = false;
    for (size_t i = 0; i < reading->count; i++)
        has_periods |= use_reads(&reading->uses[i], COLUMN_PERIOD);
    if (!selection->warn || !has_periods || !has_buckets(selection))
        return true;
    char text[320];
    bool is_longer = false;
    const int64_t length = selection->by.minutes ? bucket_length(selection->by) : DAY_US;
    snprintf(text, sizeof text, "t.SPAN_US > %lld", (long long)length + JITTER_US);
    if (!any_record(planning, text, &is_longer))
        return false;
    snprintf(
        text, sizeof text,
        "%.64s reads single records, so one that is longer than a bucket cannot be shared "
        "among buckets, and counts whole in one; a report on the model's sources shares it out",
        planning->name);
    if (is_longer)
        selection->warn(text);
    return true;
}

// A table or a view has no way to say that it lacks the days that prune has summarised.
static bool warn_of_unreached_days(const struct planning *planning)
{
    const struct reading *reading = planning->reading;
    char lost[LOST_DAYS_SIZE];
    if (!reading->selection.warn)
        return true;
    if (!find_lost_days(planning->db, reading->unfiltered_stores, ALL_TIME, lost, planning->error))
        return false;
    char message[256];
    snprintf(message, sizeof message,
             "%s, so what %.64s reads past the sources leaves that time out", lost, planning->name);
    if (*lost)
        reading->selection.warn(message);
    return true;
}

static bool choose_stores(const struct planning *planning, enum purpose purpose)
{
    struct reading *reading = planning->reading;
    const struct selection *selection = &reading->selection;
    const bool has_summaries =
        database_has_table(planning->db, store_name(&coverage_table, STORE_DAILY).text);
    const bool adds_up = (!selection->needs_proof && !selection->whole_records) ||
                         statement_adds_up(reading->select, reading);
    const enum store summary = has_summaries && adds_up ? coarsest_store(reading) : STORE_ROWS;
    const bool takes_totals =
        (adds_up || !selection->needs_proof) && selection_is_aligned(selection, TOTALS_MINUTES);
    bool reads_time = false;
    reading->coverage_summary = summary;
    reading->adds_days = purpose == FOR_A_VIEW && selection->reads.grain == GRAIN_DEFAULT;
    for (struct source_use *use = reading->uses; use < reading->uses + reading->count; use++) {
        const struct source *source = &use->source;
        const bool is_totalled =
            source->table == &coverage_table ||
            (source->kind == SOURCE_TOTALS && takes_totals && !use_reads(use, COLUMN_TASK) &&
             !source_filters_by_queues(source, selection));
        use->detail = is_totalled ? STORE_TOTALS : STORE_ROWS;
        if (store_is_summary(summary) && !source->is_of_suspects &&
            database_has_table(planning->db, store_name(source->table, summary).text))
            use->summary = summary;
        reads_time |= !source->is_of_suspects;
    }
    if (!reads_time)
        return true;
    if (!selection->whole_records && !selection->written &&
        !(adds_up ? choose_sharing(planning, purpose) : warn_of_whole_records(planning)))
        return false;
    return purpose == FOR_A_VIEW ||
           ((!has_summaries || summary == STORE_DAILY || check_what_is_kept(planning, summary)) &&
            warn_of_suspects(planning));
}

struct reading *reading_plan(sqlite3 *db, const char *name, const char *select,
                             const struct selection *selection, enum purpose purpose,
                             struct error *error)
{
    struct reading *reading = calloc(1, sizeof *reading);
    if (!reading) {
        error_set(error, "out of memory");
        return NULL;
    }
    const struct planning planning = {db, name, reading, error};
    reading->asked = selection;
    reading->selection = *selection;
    reading->selection.is_portable |= purpose == FOR_A_VIEW;
    reading->selection.has_from &= !selection->reads_history;
    if (selection->reads.grain != GRAIN_DEFAULT) {
        reading->selection.by = selection->reads;
        reading->selection.reads = selection->by;
    }
    if (!probe_statement(db, select, reading, error))
        error_prefix(error, name);
    else if (check_filters(&planning) && choose_stores(&planning, purpose) &&
             warn_of_unreached_days(&planning))
        return reading;
    reading_free(reading);
    return NULL;
}
