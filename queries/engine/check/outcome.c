#include "queries/engine/check/outcome.h"

#include "queries/engine/check/causes/blame.h"
#include "queries/engine/check/causes/waste.h"
#include "queries/engine/check/general/readings.h"
#include "queries/engine/model/mention.h"
#include "queries/engine/select/emptiness.h"
#include "queries/engine/select/source.h"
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

static void append_member(sqlite3_str *list, const char *member)
{
    sqlite3_str_appendf(list, "%s%s", sqlite3_str_length(list) ? "," : "", member);
}

// Any one of them will do. 0 if it reads only what says which records there are.
static uint64_t tables_read(const char *select)
{
    char *names = names_with_bases(select);
    uint64_t bits = 0;
    struct source source;
    for (size_t position = 0; names && source_next(names, &position, &source);)
        bits |= table_bit(source.table);
    sqlite3_free(names);
    return bits;
}

// Why a rule cannot judge a queue manager.
enum lack {
    LACKS_TRACE = 1,
    LACKS_TABLE = 2, // Although the trace is on.
    LACKS_NEEDS = 4,
};

static unsigned lack_of(const struct surveyed *qmgr, const struct trace *trace, uint64_t wanted)
{
    if (!wanted || (qmgr->tables & wanted))
        return 0;
    return qmgr->traces & trace_bit(trace) ? LACKS_TABLE : LACKS_TRACE;
}

// Queue managers may lack different things.
static void append_lack(sqlite3_str *reason, const char *lack)
{
    sqlite3_str_appendf(reason, "%s%s",
                        sqlite3_str_length(reason) ? ". On other queue managers: " : "", lack);
}

static bool explain_lacks(struct outcome *outcome, unsigned lacks, struct error *error)
{
    const struct sql_file *file = &outcome->rule->file;
    const struct trace *trace = main_trace(outcome->rule);
    const char *absent = sql_file_directive(file, "absent");
    const bool lacks_queues = !absent && (tables_read(outcome->rule->reads) & table_bit(&wq_table));
    sqlite3_str *reason = sqlite3_str_new(NULL);
    const char *remedy = "";
    if ((lacks & LACKS_TRACE) || ((lacks & LACKS_TABLE) && !absent && !lacks_queues)) {
        sqlite3_str_appendf(reason, "No records of %s", trace->name);
        remedy = trace->start;
    }
    if ((lacks & LACKS_TABLE) && (absent || lacks_queues)) {
        append_lack(reason,
                    absent ? absent : "Task records name no queue, probably because ACCTQ is off");
        remedy = *remedy || absent ? remedy : "ALTER QMGR ACCTQ(ON), or set it on the queues";
    }
    if (lacks & LACKS_NEEDS)
        append_lack(reason, sql_file_directive(file, "empty"));
    return explain(outcome, sqlite3_str_finish(reason), sqlite3_mprintf("%s", remedy), error);
}

// `needs` has a row if there is anything to judge. If its column is `qmgr`, it has one for each
// queue manager that can be judged, and `able` then lists them.
static bool read_needs(const struct check_request *request, const struct rule *rule, bool *is_met,
                       sqlite3_str *able, struct error *error)
{
    const char *needs = sql_file_directive(&rule->file, "needs");
    *is_met |= !needs;
    if (!needs)
        return true;
    sqlite3_stmt *rows = rule_prepare(request, rule, needs, NULL, error);
    bool ok = rows != NULL;
    const bool is_by_qmgr = ok && sqlite3_stricmp(sqlite3_column_name(rows, 0), "qmgr") == 0;
    while ((is_by_qmgr || !*is_met) && sql_next(rows, &ok, error)) {
        if (is_by_qmgr)
            append_member(able, sql_text(rows, 0));
        *is_met = true;
    }
    sqlite3_finalize(rows);
    return ok;
}

// A rule is clear for a queue manager only if that one had its data.
static bool judge_qmgrs(const struct check_request *request, const struct survey *survey,
                        struct outcome *outcome, struct error *error)
{
    const struct trace *trace = main_trace(outcome->rule);
    const uint64_t wanted = tables_read(outcome->rule->reads);
    bool is_met = outcome->verdict == VERDICT_TRIPPED;
    sqlite3_str *able = sqlite3_str_new(NULL);
    sqlite3_str *missed = sqlite3_str_new(NULL);
    const bool ok = read_needs(request, outcome->rule, &is_met, able, error);
    unsigned lacks = survey->count == 0 && !is_met ? LACKS_NEEDS : 0;
    size_t missed_count = 0;
    for (const struct surveyed *qmgr = survey->qmgrs; ok && qmgr < survey->qmgrs + survey->count;
         qmgr++) {
        unsigned lack = lack_of(qmgr, trace, wanted);
        if (!lack && (!is_met || (*text_of(able) && !has_member(text_of(able), qmgr->qmgr))))
            lack = LACKS_NEEDS;
        if (lack)
            append_member(missed, qmgr->qmgr);
        missed_count += lack != 0;
        lacks |= lack;
    }
    text_free(able);
    if (lacks && missed_count == survey->count && outcome->verdict != VERDICT_TRIPPED) {
        outcome->verdict = VERDICT_NOT_CHECKED;
        sqlite3_str_reset(missed);
    }
    outcome->unchecked_qmgrs = sqlite3_str_finish(missed);
    return ok && (!lacks || explain_lacks(outcome, lacks, error));
}

// Where there are such records, a filter may still have left none.
static bool judge_emptiness(const struct check_request *request, const struct survey *survey,
                            struct outcome *outcome, struct error *error)
{
    const struct trace *trace = main_trace(outcome->rule);
    const uint64_t wanted = tables_read(outcome->rule->reads);
    bool has_records = survey->count == 0 || !wanted;
    for (size_t i = 0; i < survey->count; i++)
        has_records |= (survey->qmgrs[i].tables & wanted) != 0;
    if (!has_records)
        return true;
    struct emptiness emptiness;
    struct selection selection = *request->selection;
    selection.whole_records = rule_takes_whole_records(outcome->rule);
    if (!explain_emptiness(request->db, outcome->rule->reads, &selection, &emptiness, error))
        return false;
    if (emptiness.kind == HAS_DATA && (trace || *survey->extent.first_stamp))
        return true;
    if (trace && emptiness.kind == NO_RECORDS) {
        outcome->verdict = VERDICT_NOT_CHECKED;
        return explain_lacks(outcome, LACKS_TRACE, error);
    }
    return leave_unchecked(outcome, "No record matches the selection",
                           "Widen it; 'smfq info' shows what the database holds", error);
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
           (outcome->reason || judge_qmgrs(request, survey, outcome, error));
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
        // The readings start with the hourly summaries.
        if (i == 0 && rule->judges != FAULT_KIND_COUNT && starts[1] > checked.from)
            continue;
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
    error->needs_detail = true;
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
    const enum dimension dimension = rule->judges == FAULT_KIND_COUNT
                                         ? select_unfilterable(rule->reads, request->selection)
                                         : readings_unfilterable(request, rule);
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
