#include "queries/engine/check/diagnosis.h"

#include "queries/engine/check/baseline.h"
#include "queries/engine/check/causes/culprits.h"
#include "queries/engine/check/causes/first_records.h"
#include "queries/engine/check/causes/ranking.h"
#include "queries/engine/check/causes/symptoms.h"
#include "queries/engine/check/causes/transmission.h"
#include "queries/engine/check/general/readings.h"
#include "queries/engine/check/rule_functions.h"
#include "queries/engine/check/tracking/tracking.h"

#include <stdlib.h>

static void hide_silenced(struct diagnosis *diagnosis)
{
    for (size_t i = 0; i < diagnosis->findings.count; i++) {
        struct finding *finding = &diagnosis->findings.items[i];
        if (finding->is_hidden || !is_silenced(diagnosis->rulebook, finding))
            continue;
        finding->is_hidden = true;
        diagnosis->silenced_count++;
    }
}

static void count_statuses(struct diagnosis *diagnosis)
{
    for (size_t i = 0; i < diagnosis->findings.count; i++) {
        struct finding *finding = &diagnosis->findings.items[i];
        diagnosis->status_counts[finding->status] += !finding->is_hidden;
        finding->is_hidden |= diagnosis->only_new && finding->status > STATUS_WORSE;
    }
}

// The first job makes the temporary tables of the baseline and the readings, and each of the others
// is a rule.
struct round {
    const struct check_request *request;
    struct selection selection;
    struct diagnosis *diagnosis;
    struct harvest *harvests; // By job.
};

static bool uses_baseline(const struct rule *rule)
{
    const char *needs = sql_file_directive(&rule->file, "needs");
    return rule->needs_baseline || (needs && baseline_needed_by(needs));
}

static bool uses_temporary_tables(void *context, size_t index)
{
    const struct check_request *request = ((struct round *)context)->request;
    const struct rule *rule = index > 0 ? &request->rulebook->rules[index - 1] : NULL;
    return !rule || rule->judges != FAULT_KIND_COUNT ||
           (request->baseline_kind && uses_baseline(rule));
}

// It is costly, so a site that has turned its rules off is spared it.
static bool is_baseline_wanted(const struct check_request *request)
{
    const struct rulebook *rulebook = request->rulebook;
    for (size_t i = 0; request->baseline_kind && i < rulebook->count; i++)
        if (uses_baseline(&rulebook->rules[i]) && !rulebook->rules[i].is_passed_over &&
            !is_silenced_everywhere(rulebook, &rulebook->rules[i]))
            return true;
    return false;
}

static bool run_job(void *context, size_t index, sqlite3 *db, struct job *job, struct error *error)
{
    struct round *round = context;
    struct diagnosis *diagnosis = round->diagnosis;
    struct check_request request = *round->request;
    request.db = db;
    request.selection = &round->selection;
    if (index == 0)
        return readings_make_tables(&request, error) &&
               (!is_baseline_wanted(&request) ||
                baseline_make_tables(&request, &diagnosis->survey, error));
    struct outcome *outcome = &diagnosis->outcomes[index - 1];
    outcome->rule = &request.rulebook->rules[index - 1];
    round->harvests[index] = (struct harvest){.job = job, .all = &diagnosis->findings};
    return check_rule(&request, &diagnosis->survey, &round->harvests[index], outcome, error);
}

static bool gather_findings(void *context, size_t index, struct error *error)
{
    struct round *round = context;
    return findings_move(&round->diagnosis->findings, &round->harvests[index].held) ||
           fail_memory(error);
}

static bool run_rules(const struct check_request *request, struct connections connections,
                      struct diagnosis *diagnosis, struct error *error)
{
    const size_t count = 1 + request->rulebook->count;
    struct round round = {request, *request->selection, diagnosis,
                          calloc(count, sizeof(struct harvest))};
    if (!round.harvests)
        return fail_memory(error);
    round.selection.warn = request->selection->warn ? job_warn : NULL;
    diagnosis->outcome_count = request->rulebook->count;
    const struct job_list list = {count,   &round,          uses_temporary_tables,
                                  run_job, gather_findings, request->selection->warn};
    const bool ok = jobs_run(connections, &list, error);
    for (size_t i = 0; i < count; i++)
        findings_free(&round.harvests[i].held);
    free(round.harvests);
    return ok && (findings_trim(&diagnosis->findings, MOST_FINDINGS) || fail_memory(error));
}

bool diagnose(const struct check_request *request, sqlite3 *second, struct diagnosis *diagnosis,
              struct error *error)
{
    const struct connections connections = {request->db, second};
    struct findings *findings = &diagnosis->findings;
    *diagnosis = (struct diagnosis){
        .rulebook = request->rulebook,
        .outcomes = calloc(request->rulebook->count, sizeof(struct outcome)),
        .is_tracked = request->is_tracked,
        .only_new = request->only_new,
    };
    if (!diagnosis->outcomes)
        return fail_memory(error);
    if (!rule_functions_register(request->db, error) ||
        (second && !rule_functions_register(second, error)) ||
        !survey_take(connections, request->selection, &diagnosis->survey, error) ||
        !run_rules(request, connections, diagnosis, error) ||
        !doubt_first_records(request, findings, error) ||
        !find_transmission_queues(request, findings, error) ||
        !zones_read(request->db, request->selection, findings, &diagnosis->zones, error) ||
        // In this order, so that silencing a finding does not bring out the early warning of it.
        !findings_hide_overtaken(findings, error))
        return false;
    hide_silenced(diagnosis);
    if (!add_wider_symptoms(request, &diagnosis->survey, diagnosis->outcomes, findings, error))
        return false;
    const struct results_of_rules results = {diagnosis->outcomes, &diagnosis->survey,
                                             &diagnosis->zones};
    if (request->is_tracked && !track_findings(request, &results, findings, error))
        return false;
    count_statuses(diagnosis);
    findings_drop_hidden(findings);
    return findings_rank(findings, error) && describe_culprits(request, findings, error);
}

void diagnosis_free(struct diagnosis *diagnosis)
{
    for (size_t i = 0; i < diagnosis->outcome_count; i++)
        outcome_free(&diagnosis->outcomes[i]);
    free(diagnosis->outcomes);
    findings_free(&diagnosis->findings);
    survey_free(&diagnosis->survey);
    zones_free(&diagnosis->zones);
}

int64_t count_findings(const struct diagnosis *diagnosis, enum severity severity)
{
    int64_t count = 0;
    for (size_t i = 0; i < diagnosis->findings.count; i++)
        count += finding_urgency(&diagnosis->findings.items[i]) == (int)severity;
    return count;
}

int64_t count_outcomes(const struct diagnosis *diagnosis, enum verdict verdict)
{
    int64_t count = 0;
    for (size_t i = 0; i < diagnosis->outcome_count; i++)
        count += diagnosis->outcomes[i].verdict == verdict;
    return count;
}

int64_t count_rules_asked(const struct diagnosis *diagnosis)
{
    return (int64_t)diagnosis->outcome_count - count_outcomes(diagnosis, VERDICT_NOT_ASKED);
}
