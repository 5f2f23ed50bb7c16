#include "queries/engine/check/causes/ranking.h"

#include "queries/engine/check/causes/neighbours.h"

#include <math.h>
#include <stdlib.h>

// A finding's place. A cause and its symptoms rank together, by their greatest urgency, then
// their impact, then their combined weight.
struct place {
    const struct finding *finding;
    struct place *cause; // Its own place if it is no symptom.
    int urgency;
    double weight;
};

static const char *rules_preceded(const struct rule *rule)
{
    return rule->precedes;
}

bool findings_hide_overtaken(struct findings *findings, struct error *error)
{
    size_t *overtakers =
        find_neighbours(findings, &(struct neighbour_search){rules_preceded, NULL});
    if (!overtakers)
        return fail_memory(error);
    for (size_t i = 0; i < findings->count; i++)
        findings->items[i].is_hidden |= overtakers[i] != i;
    free(overtakers);
    return true;
}

static const char *rules_that_cause(const struct rule *rule)
{
    return rule->causes;
}

static bool explains(const struct finding *cause, const struct finding *symptom)
{
    const bool is_private = *cause->names[DIMENSION_QUEUE] && !*cause->names[DIMENSION_STRUCTURE];
    if (is_private && *symptom->names[DIMENSION_STRUCTURE])
        return false;
    const struct window episode = symptom->history.worst_episode;
    for (size_t i = 0; i < cause->span_count; i++)
        if (cause->spans[i].from <= episode.to + HOUR_US &&
            cause->spans[i].to >= episode.from - HOUR_US)
            return true;
    return false;
}

size_t *findings_causes(const struct findings *findings)
{
    return find_neighbours(findings, &(struct neighbour_search){rules_that_cause, explains});
}

size_t root_cause(const size_t *causes, size_t index)
{
    while (causes[index] != index)
        index = causes[index];
    return index;
}

static void gather_symptoms(struct findings *findings, const size_t *causes, struct place *places)
{
    for (size_t i = 0; i < findings->count; i++)
        places[i] = (struct place){.finding = &findings->items[i],
                                   .urgency = finding_urgency(&findings->items[i])};
    for (size_t i = 0; i < findings->count; i++) {
        struct finding *finding = &findings->items[i];
        const size_t root = root_cause(causes, i);
        struct place *cause = &places[root];
        places[i].cause = cause;
        finding->cause = root == i ? NULL : findings->items[root].rule;
        // Symptoms are other views of the same loss, so they are not added.
        for (double *impacts = findings->items[root].impacts, *own = finding->impacts;
             own < finding->impacts + IMPACT_COUNT; impacts++, own++)
            *impacts = fmax(*impacts, *own);
        cause->weight += finding->history.weight;
        if (finding_urgency(finding) > cause->urgency)
            cause->urgency = finding_urgency(finding);
    }
}

static int compare_places(const void *left, const void *right)
{
    const struct place *one = *(const struct place *const *)left;
    const struct place *other = *(const struct place *const *)right;
    if (one->cause == other->cause && (one == one->cause || other == other->cause))
        return (other == other->cause) - (one == one->cause);
    if (one->cause == other->cause)
        return findings_compare(one->finding, other->finding);
    one = one->cause;
    other = other->cause;
    if (one->urgency != other->urgency)
        return other->urgency - one->urgency;
    if (finding_impact(one->finding) != finding_impact(other->finding))
        return finding_impact(one->finding) > finding_impact(other->finding) ? -1 : 1;
    if (one->weight != other->weight)
        return one->weight > other->weight ? -1 : 1;
    return findings_compare(one->finding, other->finding);
}

// Moves the finding at `sources[i]` to `i`, cycle by cycle, since a second copy could be large.
static void rearrange(struct findings *findings, size_t *sources)
{
    for (size_t start = 0; start < findings->count; start++) {
        const struct finding displaced = findings->items[start];
        for (size_t at = start; sources[at] != at;) {
            const size_t source = sources[at];
            findings->items[at] = source == start ? displaced : findings->items[source];
            sources[at] = at;
            at = source;
        }
    }
}

bool findings_rank(struct findings *findings, struct error *error)
{
    size_t *indexes = findings_causes(findings);
    struct place *places = calloc(findings->count + 1, sizeof *places);
    const struct place **order = calloc(findings->count + 1, sizeof(struct place *));
    const bool ok = (indexes && places && order) || fail_memory(error);
    if (ok) {
        gather_symptoms(findings, indexes, places);
        for (size_t i = 0; i < findings->count; i++)
            order[i] = &places[i];
        qsort(order, findings->count, sizeof(struct place *), compare_places);
        for (size_t i = 0; i < findings->count; i++)
            indexes[i] = (size_t)(order[i] - places);
        rearrange(findings, indexes);
    }
    free(indexes);
    free(places);
    free(order);
    return ok;
}
