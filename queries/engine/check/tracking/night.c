#include "queries/engine/check/tracking/night.h"

#include "queries/engine/select/pattern.h"
#include "queries/engine/select/statement.h"

#include <stdio.h>

bool selection_holds_whole(const struct selection *selection, const struct finding *finding)
{
    for (int dimension = DIMENSION_QUEUE; dimension < FILTER_COUNT; dimension++) {
        const char *name = dimension < FINDING_NAME_COUNT ? finding->names[dimension] : "";
        bool is_filtered = false;
        bool matches = false;
        for (size_t i = 0; i < selection->filter_count; i++) {
            if ((int)selection->filters[i].dimension != dimension)
                continue;
            is_filtered = true;
            matches |= *name && pattern_matches(selection->filters[i].pattern, name);
        }
        if (is_filtered && !matches)
            return false;
    }
    return !selection_has_shift(selection) && !selection->has_at;
}

static char *describe_filters(const struct selection *selection)
{
    sqlite3_str *text = sqlite3_str_new(NULL);
    for (size_t i = 0; i < selection->filter_count; i++)
        sqlite3_str_appendf(text, "%s--%s %s", i ? " " : "",
                            dimension_names[selection->filters[i].dimension],
                            selection->filters[i].pattern);
    if (selection_has_shift(selection))
        sqlite3_str_appendf(text, " shift %u/%d/%d", selection->shift.days, selection->shift.start,
                            selection->shift.minutes);
    sqlite3_str_appendall(text, selection->shift.skips_holidays ? " working" : "");
    sqlite3_str_appendall(text, selection->has_at ? " --at" : "");
    char *filters = sqlite3_str_errcode(text) ? NULL : sqlite3_mprintf("%s", text_of(text));
    text_free(text);
    return filters;
}

static bool read_stamp(sqlite3_stmt *statement, char stamp[STAMP_SIZE], struct error *error)
{
    bool ok = true;
    if (sql_next(statement, &ok, error) && *sql_text(statement, 0))
        snprintf(stamp, STAMP_SIZE, "%s", sql_text(statement, 0));
    sqlite3_finalize(statement);
    return ok;
}

// A check is as of its newest data, from any system, so that filters do not make it another night.
// Nor does data that comes late: the same --from and --to keep the place that they had.
bool night_place(sqlite3 *db, const struct selection *selection, char as_of[STAMP_SIZE],
                 struct error *error)
{
    char from[STAMP_SIZE];
    char to[STAMP_SIZE];
    format_stamp(selection->from, from);
    format_stamp(selection->to, to);
    const struct window checked = checked_window(selection);
    format_stamp(selection->has_to ? checked.to - SECOND_US : checked.from, as_of);
    struct selection systems = *selection;
    systems.filter_count = 0;
    systems.warn = NULL;
    systems.by = (struct bucket){GRAIN_TOTAL, 0};
    const struct value ends[] = {value_string(selection->has_from ? from : NULL),
                                 value_string(selection->has_to ? to : NULL)};
    return read_stamp(select_prepare(db, "check", "SELECT max(placed) FROM selected_coverage",
                                     &systems, error),
                      as_of, error) &&
           read_stamp(sql_prepare(db,
                                  "SELECT AS_OF FROM tracked_checks"
                                  " WHERE SELECTED_FROM = ?1 AND SELECTED_TO = ?2",
                                  PARAMETERS(ends[0], ends[1]), error),
                      as_of, error) &&
           sql_run(db,
                   "INSERT INTO tracked_checks VALUES (?3, ?1, ?2) ON CONFLICT DO UPDATE"
                   " SET SELECTED_FROM = ?1, SELECTED_TO = ?2 WHERE SELECTED_TO IS NULL",
                   PARAMETERS(ends[0], ends[1], value_string(as_of)), error);
}

static bool store_rules(const struct check_request *request, const struct results_of_rules *results,
                        const char *as_of, const char *qmgr, struct error *error)
{
    sqlite3_str *rules = sqlite3_str_new(NULL);
    for (size_t i = 0; i < request->rulebook->count; i++)
        if (outcome_has_judged(&results->outcomes[i], results->survey, qmgr))
            sqlite3_str_appendf(rules, " %s", results->outcomes[i].rule->file.name);
    const bool ok =
        sqlite3_str_errcode(rules)
            ? fail_memory(error)
            : sql_run(
                  request->db, "REPLACE INTO tracked_rules VALUES (?1, ?2, ?3 || ' ')",
                  PARAMETERS(value_string(as_of), value_string(qmgr), value_string(text_of(rules))),
                  error);
    text_free(rules);
    return ok;
}

bool night_begin(const struct check_request *request, const struct results_of_rules *results,
                 struct night *night, struct error *error)
{
    const struct selection *selection = request->selection;
    *night = (struct night){.filters = describe_filters(selection)};
    bool ok = (night->filters || fail_memory(error)) &&
              night_place(request->db, selection, night->as_of, error);
    const bool sees_every_object =
        selection_of_systems(selection).filter_count == selection->filter_count &&
        !selection_has_shift(selection) && !selection->has_at;
    for (size_t i = 0; ok && sees_every_object && i < results->survey->count; i++)
        ok = store_rules(request, results, night->as_of, results->survey->qmgrs[i].qmgr, error);
    return ok;
}

void night_free(struct night *night)
{
    sqlite3_free(night->filters);
}
