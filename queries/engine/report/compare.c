#include "queries/engine/report/compare.h"

#include "queries/engine/model/mention.h"
#include "queries/engine/report/sides.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

enum treatment {
    AS_KEY,
    AS_LABEL, // Text that is no key, such as a queue's structure.
    AS_LEVEL,
    AS_COUNT,
};

// The text of the new report: its header, the columns of its SELECT, and its inner GROUP BY.
struct draft {
    const struct report *report;
    sqlite3_str *header, *columns, *last_columns, *sides, *keys;
    const char *first_count, *headline; // The headline is a level; either may be NULL.
};

static const char *const side_names[2] = {"baseline", "current"};

static bool has_keys(const struct report *report)
{
    for (size_t i = 0; i < report->column_count; i++)
        if (report->columns[i].role == REPORT_KEY)
            return true;
    return false;
}

// In a report that marks no keys, its text columns are taken for them.
static bool find_treatment(sqlite3 *db, const struct report *report, const char *name,
                           enum treatment *treatment, struct error *error)
{
    const struct report_column *column = report_column(report, name);
    int64_t is_text = 0;
    char *sql = sqlite3_mprintf("SELECT 1 FROM temp.compared WHERE typeof(\"%w\") = 'text'", name);
    const bool ok = sql_integer(db, sql, NO_PARAMETERS, &is_text, error);
    sqlite3_free(sql);
    if (!column && strcmp(name, "lpar") == 0)
        *treatment = AS_KEY;
    else if (column && column->role != REPORT_VALUE)
        *treatment = column->role == REPORT_KEY ? AS_KEY : AS_COUNT;
    else if (is_text)
        *treatment = has_keys(report) ? AS_LABEL : AS_KEY;
    else
        *treatment = AS_LEVEL;
    return ok;
}

static void add_name(struct draft *draft, const char *name, enum treatment treatment)
{
    const struct report_column *column = report_column(draft->report, name);
    sqlite3_str_appendf(draft->header, "-- %s %s %s\n", treatment == AS_KEY ? "key" : "column",
                        name, column ? column->meaning : "");
    sqlite3_str_appendf(draft->columns, "\"%w\", ", name);
    sqlite3_str_appendf(draft->sides, ", %s(\"%w\") AS \"%w\"", treatment == AS_KEY ? "" : "max",
                        name, name);
    if (treatment == AS_KEY)
        sqlite3_str_appendf(draft->keys, ", \"%w\"", name);
}

// A count that a report makes from several of the model's traces has only the report's own rate.
static bool has_own_rate(const struct report *report, const char *count)
{
    char name[128];
    snprintf(name, sizeof name, "%s_per_sec", count);
    const struct report_column *rate = report_column(report, name);
    return rate && !rate->figure && next_model_source(&(const char *){report->file.body});
}

// An object that a window lacks has a count of zero there, but no level.
static void add_sides(struct draft *draft, sqlite3_str *columns, const char *name, bool as_rate,
                      const char *label)
{
    const char *unit = as_rate ? "_per_sec" : "";
    for (int side = 0; side < 2; side++) {
        const char *prefix = side_names[side];
        if (as_rate && has_own_rate(draft->report, name))
            sqlite3_str_appendf(draft->sides, ", sum(iif(is_current = %d, \"%w_per_sec\", 0 / %s))",
                                side, name, secs_column(draft->report, name, side).text);
        else if (as_rate)
            sqlite3_str_appendf(draft->sides, ", sum(iif(is_current = %d, \"%w\", 0) / %s)", side,
                                name, secs_column(draft->report, name, side).text);
        else
            sqlite3_str_appendf(draft->sides, ", max(iif(is_current = %d, \"%w\", NULL))", side,
                                name);
        sqlite3_str_appendf(draft->sides, " AS \"%d%s%w\"", side, label, name);
        sqlite3_str_appendf(columns,
                            columns == draft->columns ? "round(\"%d%s%w\", 6) AS \"%s_%w%s\", "
                                                      : ", round(\"%d%s%w\", 6) AS \"%s_%w%s\"",
                            side, label, name, prefix, name, unit);
        sqlite3_str_appendf(draft->header, "-- column %s_%s%s In the %s window.\n", prefix, name,
                            unit, prefix);
    }
}

static bool grows(const struct report *report, const char *name)
{
    const struct report_column *column = report_column(report, name);
    return column && column->grows;
}

// What grows with the time is compared as a rate, even if it does not add up over rows.
static void add_measure(struct draft *draft, const char *name, bool is_count)
{
    if (!is_count && grows(draft->report, name)) {
        add_sides(draft, draft->columns, name, false, " ");
        add_sides(draft, draft->last_columns, name, true, "");
    } else {
        add_sides(draft, draft->columns, name, is_count, "");
    }
    sqlite3_str_appendf(draft->columns,
                        "round(1.0 * \"1%w\" / nullif(\"0%w\", 0), 4) AS \"%w_ratio\", ", name,
                        name, name);
    sqlite3_str_appendf(draft->header, "-- column %s_ratio Current over baseline.\n", name);
    if (!is_count)
        return;
    sqlite3_str_appendf(draft->columns,
                        "round(coalesce(100.0 * \"1%w\" / sum(\"1%w\") OVER (), 0)"
                        " - coalesce(100.0 * \"0%w\" / sum(\"0%w\") OVER (), 0), 2)"
                        " AS \"%w_share_change_pct\", ",
                        name, name, name, name, name);
    sqlite3_str_appendf(draft->header,
                        "-- column %s_share_change_pct Change in share of the total, in points.\n",
                        name);
}

// Whether the report's own column is the name that a count gets here.
static bool is_rate_of(const char *name, const char *count)
{
    return strncasecmp(name, count, strlen(count)) == 0 &&
           strcasecmp(name + strlen(count), "_per_sec") == 0;
}

static bool repeats_a_count(const struct report *report, const char *name)
{
    for (size_t i = 0; i < report->column_count; i++)
        if (report->columns[i].role == REPORT_COUNT && is_rate_of(name, report->columns[i].name))
            return true;
    return false;
}

static void weigh_as_main(struct draft *draft, const char *name, enum treatment treatment)
{
    const char *ranked_by = draft->report->ranked_by;
    const bool is_ranked =
        ranked_by && (strcasecmp(name, ranked_by) == 0 || is_rate_of(ranked_by, name));
    if (treatment == AS_COUNT && (!draft->first_count || is_ranked))
        draft->first_count = name;
    if (treatment == AS_LEVEL && (is_ranked || (!ranked_by && !draft->headline)))
        draft->headline = name;
}

// The headline comes straight after the names, where a narrow terminal still shows it.
static bool add_columns(sqlite3 *db, sqlite3_stmt *table, struct draft *draft, bool names,
                        struct error *error)
{
    for (int i = 1; i < sqlite3_column_count(table); i++) {
        const char *name = sqlite3_column_name(table, i);
        enum treatment treatment;
        if (!find_treatment(db, draft->report, name, &treatment, error))
            return false;
        if (strcasecmp(name, "period") == 0 || strncmp(name, "_secs_", 6) == 0 ||
            repeats_a_count(draft->report, name))
            continue;
        if (names && treatment <= AS_LABEL)
            add_name(draft, name, treatment);
        else if (names)
            weigh_as_main(draft, name, treatment);
        else if (treatment > AS_LABEL && (!draft->headline || strcmp(name, draft->headline) != 0))
            add_measure(draft, name, treatment == AS_COUNT);
    }
    if (!names)
        return true;
    sqlite3_str_appendall(draft->header, "-- column seen_in Both windows, or only one.\n");
    sqlite3_str_appendall(draft->columns, "seen_in, ");
    if (draft->headline)
        add_measure(draft, draft->headline, false);
    return true;
}

// The score adds two changes, each from 0 to 100: of the headline level, against its larger value,
// and of the main count, against the larger of the windows' totals.
static void add_score(struct draft *draft)
{
    const char *level = draft->headline;
    const char *count = draft->first_count;
    sqlite3_str_appendall(draft->header,
                          "-- column change_score How much it changed, from 0 to 200.\n"
                          "-- rank change_score\n-- show seen_in");
    sqlite3_str_appendall(draft->columns, "round(0");
    if (level) {
        const char *unit = grows(draft->report, level) ? "_per_sec" : "";
        sqlite3_str_appendf(draft->header, " baseline_%s%s current_%s%s %s_ratio", level, unit,
                            level, unit, level);
        sqlite3_str_appendf(
            draft->columns,
            " + coalesce(100.0 * abs(\"1%w\" - \"0%w\") / max(abs(\"0%w\"), abs(\"1%w\")), 0)",
            level, level, level, level);
    }
    if (count) {
        sqlite3_str_appendf(draft->header,
                            " baseline_%s_per_sec current_%s_per_sec %s_ratio %s_share_change_pct",
                            count, count, count, count);
        sqlite3_str_appendf(draft->columns,
                            " + coalesce(100.0 * abs(\"1%w\" - \"0%w\")"
                            " / max(sum(\"0%w\") OVER (), sum(\"1%w\") OVER ()), 0)",
                            count, count, count, count);
    }
    sqlite3_str_appendall(draft->columns, ", 2) AS change_score");
}

static void add_covered_time(struct draft *draft)
{
    for (int side = 0; !report_column(draft->report, "covered_secs") && side < 2; side++) {
        sqlite3_str_appendf(
            draft->header,
            "\n-- column %s_covered_secs Time in that window with data, which its rates are over.",
            side_names[side]);
        sqlite3_str_appendf(draft->sides, ", max(%s) AS _secs_%d",
                            secs_column(draft->report, NULL, side).text, side);
        sqlite3_str_appendf(draft->columns, ", round(_secs_%d, 3) AS %s_covered_secs", side,
                            side_names[side]);
    }
}

static char *finish_draft(struct draft *draft)
{
    char *keys = sqlite3_str_finish(draft->keys);
    char *text = sqlite3_mprintf(
        "-- What changed between the two windows?\n%z\n"
        "SELECT %z%z FROM (SELECT CASE WHEN min(is_current) THEN 'current only'"
        " WHEN max(is_current) THEN 'both' ELSE 'baseline only' END AS seen_in%z"
        " FROM temp.compared GROUP BY ''%s) ORDER BY change_score DESC%s",
        sqlite3_str_finish(draft->header), sqlite3_str_finish(draft->columns),
        sqlite3_str_finish(draft->last_columns), sqlite3_str_finish(draft->sides), keys, keys);
    sqlite3_free(keys);
    return text;
}

const struct report *comparison_make(sqlite3 *db, const struct report *report,
                                     const struct selection *selection,
                                     const struct window windows[2], struct library *library,
                                     struct error *error)
{
    struct draft draft = {
        .report = report,
        .header = sqlite3_str_new(db),
        .columns = sqlite3_str_new(db),
        .last_columns = sqlite3_str_new(db),
        .sides = sqlite3_str_new(db),
        .keys = sqlite3_str_new(db),
    };
    bool ok = sides_fill(db, report, selection, windows, error);
    sqlite3_stmt *table =
        ok ? sql_prepare(db, "SELECT * FROM temp.compared", NO_PARAMETERS, error) : NULL;
    ok = table && add_columns(db, table, &draft, true, error) &&
         add_columns(db, table, &draft, false, error);
    add_score(&draft);
    add_covered_time(&draft);
    char *text = finish_draft(&draft);
    sqlite3_finalize(table);
    ok = ok && (text || fail_memory(error)) && library_add(library, report->file.name, text, error);
    sqlite3_free(text);
    return ok ? library_find(library, report->file.name) : NULL;
}
