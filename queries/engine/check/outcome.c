#include "queries/engine/check/outcome.h"

#include "queries/engine/check/causes/blame.h"
#include "queries/engine/check/causes/waste.h"
#include "queries/engine/select/emptiness.h"
#include "queries/engine/select/statement.h"

// Takes over both texts, which are from sqlite3_mprintf().
static bool explain(struct outcome *outcome, char *reason, char *remedy, struct error *error)
{
    outcome->reason = reason;
    outcome->remedy = remedy;
    return (reason && remedy) || fail_memory(error);
}

static bool leave_unchecked(struct outcome *outcome, const char *reason, const char *remedy,
                            struct error *error)
{
    outcome->verdict = VERDICT_NOT_CHECKED;
    return explain(outcome, sqlite3_mprintf("%s", reason), sqlite3_mprintf("%s", remedy), error);
}

// Of a rule's traces any one will do, and the first is the one to ask for. NULL if it needs none.
static const struct trace *main_trace(const struct rule *rule)
{
    const struct trace *trace = NULL;
    select_traces(rule->reads, &trace, 1);
    return trace;
}

static bool ask_for_trace(struct outcome *outcome, struct error *error)
{
    const struct trace *trace = main_trace(outcome->rule);
    return explain(outcome, sqlite3_mprintf("No records of %s", trace->name),
                   sqlite3_mprintf("%s", trace->start), error);
}

static void append_member(sqlite3_str *list, const char *member)
{
    sqlite3_str_appendf(list, "%s%s", sqlite3_str_length(list) ? "," : "", member);
}

static bool note_untraced_qmgrs(const struct survey *survey, struct outcome *outcome,
                                struct error *error)
{
    const struct trace *needed[TRACE_COUNT];
    unsigned bits = 0;
    for (size_t i = select_traces(outcome->rule->reads, needed, TRACE_COUNT); i-- > 0;)
        bits |= trace_bit(needed[i]);
    sqlite3_str *missed = sqlite3_str_new(NULL);
    for (size_t i = 0; bits && i < survey->count; i++)
        if (!(survey->qmgrs[i].traces & bits))
            append_member(missed, survey->qmgrs[i].qmgr);
    outcome->unchecked_qmgrs = sqlite3_str_finish(missed);
    return !outcome->unchecked_qmgrs || ask_for_trace(outcome, error);
}

// A rule with no rows is clear only if it had something to look at.
static bool judge_emptiness(const struct check_request *request, const struct survey *survey,
                            struct outcome *outcome, struct error *error)
{
    const struct sql_file *file = &outcome->rule->file;
    const struct trace *trace = main_trace(outcome->rule);
    const char *absent = sql_file_directive(file, "absent");
    struct emptiness emptiness;
    if (!explain_emptiness(request->db, outcome->rule->reads, request->selection, &emptiness,
                           error))
        return false;
    if (emptiness.kind == HAS_DATA && (trace || *survey->extent.first_stamp))
        return true;
    bool is_traced = false;
    for (size_t i = 0; i < survey->count; i++)
        is_traced |= (survey->qmgrs[i].traces & trace_bit(trace)) != 0;
    if (!trace || (emptiness.kind == NOTHING_MATCHES && (is_traced || survey->count == 0)))
        return leave_unchecked(outcome, "No record matches the selection",
                               "Widen it; 'smfq info' shows what the database holds", error);
    if (is_traced && absent)
        return leave_unchecked(outcome, absent, "", error);
    outcome->verdict = VERDICT_NOT_CHECKED;
    return ask_for_trace(outcome, error);
}

// `needs` has a row if there is anything to judge. If its column is `qmgr`, it has one for each
// queue manager that can be judged.
static bool judge_needs(const struct check_request *request, const struct survey *survey,
                        struct outcome *outcome, struct error *error)
{
    const struct sql_file *file = &outcome->rule->file;
    const char *needs = sql_file_directive(file, "needs");
    if (!needs)
        return true;
    sqlite3_stmt *rows = rule_prepare(request, outcome->rule, needs, NULL, error);
    bool ok = rows != NULL;
    const bool is_by_qmgr = ok && sqlite3_stricmp(sqlite3_column_name(rows, 0), "qmgr") == 0;
    bool is_met = outcome->verdict == VERDICT_TRIPPED;
    sqlite3_str *able = sqlite3_str_new(NULL);
    sqlite3_str *missed = sqlite3_str_new(NULL);
    while ((is_by_qmgr || !is_met) && sql_next(rows, &ok, error)) {
        append_member(able, sql_text(rows, 0));
        is_met = true;
    }
    const unsigned trace = trace_bit(main_trace(outcome->rule));
    bool is_only_untraced = is_met && trace;
    for (size_t i = 0; is_met && is_by_qmgr && i < survey->count; i++) {
        if (has_member(text_of(able), survey->qmgrs[i].qmgr))
            continue;
        append_member(missed, survey->qmgrs[i].qmgr);
        is_only_untraced &= !(survey->qmgrs[i].traces & trace);
    }
    sqlite3_finalize(rows);
    text_free(able);
    outcome->unchecked_qmgrs = sqlite3_str_finish(missed);
    if (!ok || (is_met && !outcome->unchecked_qmgrs))
        return ok;
    if (is_only_untraced && outcome->rule->history_days == 0)
        return ask_for_trace(outcome, error);
    if (!is_met)
        outcome->verdict = VERDICT_NOT_CHECKED;
    return explain(outcome, sqlite3_mprintf("%s", sql_file_directive(file, "empty")),
                   sqlite3_mprintf(""), error);
}

static bool run_and_judge(const struct check_request *request, const struct survey *survey,
                          struct harvest *harvest, struct outcome *outcome, struct error *error)
{
    if (!rule_run(request, survey, outcome->rule, harvest, error))
        return false;
    if (harvest->count > 0)
        outcome->verdict = VERDICT_TRIPPED;
    return (outcome->verdict == VERDICT_TRIPPED
                ? blame_applications(request, outcome->rule, harvest_findings(harvest), error) &&
                      measure_waste(request, outcome->rule, harvest_findings(harvest), error)
                : judge_emptiness(request, survey, outcome, error)) &&
           (outcome->reason || judge_needs(request, survey, outcome, error)) &&
           (outcome->reason || note_untraced_qmgrs(survey, outcome, error));
}

static bool can_prepare(const struct check_request *request, const struct rule *rule,
                        const char *select, struct error *error)
{
    sqlite3_stmt *statement = select ? rule_prepare(request, rule, select, NULL, error) : NULL;
    sqlite3_finalize(statement);
    return statement || !select;
}

// Moves the start of the selection past the summaries that are too coarse for the rule. Fails with
// `needs_detail` if no time is left.
static bool skip_summaries(const struct check_request *request, struct selection *selection,
                           const struct rule *rule, struct error *error)
{
    const struct window checked = checked_window(selection);
    int64_t starts[3] = {checked.from};
    if (!read_horizon(request->db, "hourly", &starts[1], error) ||
        !read_horizon(request->db, "detail", &starts[2], error))
        return false;
    if (starts[1] <= checked.from && starts[2] <= checked.from)
        return true;
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        if (i > 0 && (starts[i] <= checked.from || starts[i] >= checked.to))
            continue;
        selection->has_from = !selection->has_at;
        selection->from = starts[i];
        if (can_prepare(request, rule, rule->reads, error) &&
            can_prepare(request, rule, sql_file_directive(&rule->file, "needs"), error))
            return true;
        if (!error->needs_detail)
            return false;
    }
    return false;
}

static bool note_later_start(struct outcome *outcome, int64_t start, struct error *error)
{
    char day[STAMP_SIZE];
    format_stamp(start, day);
    outcome->later_start = start;
    return explain(outcome,
                   sqlite3_mprintf("Needs detail, and only summaries are kept before %.10s%s%z",
                                   day, outcome->reason ? ". " : "", outcome->reason),
                   outcome->remedy ? outcome->remedy : sqlite3_mprintf(""), error);
}

bool check_rule(const struct check_request *request, const struct survey *survey,
                struct harvest *harvest, struct outcome *outcome, struct error *error)
{
    const struct rule *rule = outcome->rule;
    const enum dimension dimension = select_unfilterable(rule->reads, request->selection);
    if (rule->is_passed_over) {
        outcome->verdict = VERDICT_NOT_ASKED;
        return true;
    }
    if (is_silenced_everywhere(request->rulebook, rule))
        return leave_unchecked(outcome, "Turned off by --rules", "", error);
    if (dimension) {
        outcome->is_inapplicable = true;
        outcome->verdict = VERDICT_NOT_CHECKED;
        return explain(outcome,
                       sqlite3_mprintf("The records name no %s, so --%s cannot apply",
                                       dimension_names[dimension], dimension_names[dimension]),
                       sqlite3_mprintf("Check without --%s", dimension_names[dimension]), error);
    }
    if (rule->needs_baseline > request->baseline_kind)
        return rule->needs_baseline == BASELINE_AUTO
                   ? leave_unchecked(outcome, "No baseline of earlier weeks",
                                     "Give --baseline auto", error)
                   : leave_unchecked(outcome, "No baseline",
                                     "Give --baseline auto, or name a time when all was well with"
                                     " --baseline FROM..TO",
                                     error);
    struct selection selection = *request->selection;
    struct check_request own = *request;
    own.selection = &selection;
    const bool ok = skip_summaries(&own, &selection, rule, error) &&
                    run_and_judge(&own, survey, harvest, outcome, error);
    if (ok && checked_window(&selection).from > checked_window(request->selection).from)
        return note_later_start(outcome, selection.from, error);
    return ok || (error->needs_detail &&
                  leave_unchecked(outcome, "Needs detail, and only summaries are kept of this time",
                                  "Check a later time; 'smfq info' shows what is kept", error));
}

void outcome_free(struct outcome *outcome)
{
    sqlite3_free(outcome->unchecked_qmgrs);
    sqlite3_free(outcome->reason);
    sqlite3_free(outcome->remedy);
}

bool outcome_has_judged(const struct outcome *outcome, const struct survey *survey,
                        const char *members)
{
    for (char member[MEMBER_SIZE]; member_next(&members, member);)
        if (!survey_find(survey, member) ||
            (outcome->unchecked_qmgrs && has_member(outcome->unchecked_qmgrs, member)))
            return false;
    return outcome->verdict < VERDICT_NOT_CHECKED;
}
