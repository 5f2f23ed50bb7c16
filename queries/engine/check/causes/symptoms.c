#include "queries/engine/check/causes/symptoms.h"

#include "queries/engine/check/causes/ranking.h"
#include "queries/engine/check/scope.h"

#include <stdlib.h>

static struct selection without_task_filters(const struct selection *selection)
{
    struct selection wider = *selection;
    wider.filter_count = 0;
    wider.warn = NULL;
    for (size_t i = 0; i < selection->filter_count; i++) {
        const enum dimension dimension = selection->filters[i].dimension;
        if (dimension != DIMENSION_APPLICATION && dimension != DIMENSION_USER &&
            dimension != DIMENSION_CONNECTION && dimension != DIMENSION_SERVICE)
            wider.filters[wider.filter_count++] = selection->filters[i];
    }
    return wider;
}

// A baseline's tables hold only the selected work, so its rules cannot look wider.
static bool may_have_a_cause(const struct rule *rule, const struct findings *findings, size_t count)
{
    for (size_t i = 0; !rule->needs_baseline && i < count; i++)
        if (!findings->items[i].is_hidden && rule_is_among(findings->items[i].rule, rule->causes))
            return true;
    return false;
}

static bool is_among_first(const struct finding *finding, const struct findings *findings,
                           size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(findings->items[i].id, finding->id) == 0)
            return true;
    return false;
}

// Of the findings after the first `own_count`, leaves the new symptoms of those.
static bool keep_symptoms(const struct rulebook *rulebook, struct findings *findings,
                          size_t own_count, struct error *error)
{
    size_t *causes = findings_causes(findings);
    if (!causes)
        return fail_memory(error);
    for (size_t i = own_count; i < findings->count; i++) {
        struct finding *finding = &findings->items[i];
        const size_t root = root_cause(causes, i);
        finding->is_hidden = root >= own_count || findings->items[root].is_hidden ||
                             is_silenced(rulebook, finding) ||
                             is_among_first(finding, findings, own_count);
    }
    free(causes);
    struct findings added = {findings->items + own_count, .count = findings->count - own_count};
    findings_drop_hidden(&added);
    findings->count = own_count + added.count;
    return true;
}

bool add_wider_symptoms(const struct check_request *request, const struct survey *survey,
                        struct outcome *outcomes, struct findings *findings, struct error *error)
{
    const struct rulebook *rulebook = request->rulebook;
    const struct selection selection = without_task_filters(request->selection);
    const size_t own_count = findings->count;
    if (selection.filter_count == request->selection->filter_count || own_count == 0)
        return true;
    struct check_request wider = *request;
    wider.selection = &selection;
    bool ok = true;
    for (size_t i = 0; ok && i < rulebook->count; i++) {
        struct harvest harvest = {.all = findings, .has_turn = true};
        struct outcome outcome = {.rule = &rulebook->rules[i]};
        ok = !may_have_a_cause(outcome.rule, findings, own_count) ||
             check_rule(&wider, survey, &harvest, &outcome, error);
        outcome_free(&outcome);
    }
    ok = ok && keep_symptoms(rulebook, findings, own_count, error);
    for (size_t i = own_count; ok && i < findings->count; i++) {
        struct outcome *outcome = &outcomes[findings->items[i].rule - rulebook->rules];
        if (outcome->verdict == VERDICT_CLEAR)
            outcome->verdict = VERDICT_TRIPPED;
    }
    return ok;
}
