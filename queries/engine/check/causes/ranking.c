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

enum {
    LONGEST_CHAIN = 32 // Of symptoms; a longer one has led round in a circle.
};

static const char *rules_preceded(const struct rule *rule)
{
    return rule->precedes;
}

static const char *rules_that_cause(const struct rule *rule)
{
    return rule->causes;
}

static const char *rules_that_supersede(const struct rule *rule)
{
    return rule_is_general(rule) ? rule->causes : "";
}

static bool is_at_the_time_of(const struct finding *cause, const struct finding *symptom)
{
    const struct window episode = symptom->history.worst_episode;
    for (size_t i = 0; i < cause->span_count; i++)
        if (cause->spans[i].from <= episode.to + HOUR_US &&
            cause->spans[i].to >= episode.from - HOUR_US)
            return true;
    return false;
}

static bool is_listed(const struct finding *cause, const struct finding *symptom)
{
    return cause != symptom && (name_is_among(cause->rule->file.name, symptom->causes) ||
                                name_is_among(cause->topic, symptom->causes));
}

static bool is_of_tasks(const struct finding *finding)
{
    return *finding->names[DIMENSION_QUEUE] || *finding->names[DIMENSION_APPLICATION];
}

// Whether trouble with one object can show on another. Their places agree as far as both are known.
static bool can_reach(const struct finding *cause, const struct finding *symptom)
{
    const bool is_on_queue = *symptom->names[DIMENSION_QUEUE];
    if (rule_is_general(cause->rule) && !name_is_among(cause->topic, symptom->causes))
        return false;
    if (is_on_queue && *cause->transmission_queue)
        return strcmp(cause->transmission_queue, symptom->object) == 0;
    return !is_on_queue || *cause->names[DIMENSION_QUEUE] ||
           (!*cause->names[DIMENSION_CHANNEL] &&
            (!*cause->names[DIMENSION_STRUCTURE] || *symptom->names[DIMENSION_STRUCTURE]));
}

// A general rule knows less than a specific one, so it is the cause only on a resource, and only of
// what shows on that resource itself.
static bool may_explain(const struct finding *cause, const struct finding *symptom)
{
    const bool is_same = strcmp(cause->object, symptom->object) == 0;
    if (!rule_is_general(symptom->rule))
        return !rule_is_general(cause->rule) ||
               (!is_of_tasks(cause) &&
                (is_same || strcmp(cause->transmission_queue, symptom->object) == 0));
    if (is_listed(cause, symptom))
        return is_same || can_reach(cause, symptom);
    return is_same && !rule_is_general(cause->rule) &&
           cause->worst.severity >= symptom->worst.severity &&
           (is_of_tasks(symptom) || !rule_is_among(symptom->rule, cause->rule->causes));
}

static bool explains(const struct finding *cause, const struct finding *symptom)
{
    const bool is_private = *cause->names[DIMENSION_QUEUE] && !*cause->names[DIMENSION_STRUCTURE];
    return !(is_private && *symptom->names[DIMENSION_STRUCTURE]) && may_explain(cause, symptom) &&
           is_at_the_time_of(cause, symptom);
}

// Whether a general finding would only say again what another says better. One whose causes include
// "last-resort" gives way to them wherever they are.
static bool supersedes(const struct finding *cause, const struct finding *finding)
{
    if (cause == finding || cause->rule == finding->rule || !is_at_the_time_of(cause, finding))
        return false;
    if (!name_is_among("last-resort", finding->causes))
        return is_listed(cause, finding) && strcmp(cause->object, finding->object) == 0 &&
               cause->worst.severity >= finding->worst.severity;
    return is_listed(cause, finding) ||
           (*finding_application(finding) &&
            cause->impacts[IMPACT_WAIT_US] > finding->impacts[IMPACT_WAIT_US] / 2 &&
            strcmp(finding_application(cause), finding_application(finding)) == 0);
}

static bool hide_neighboured(struct findings *findings, struct neighbour_search search)
{
    size_t *neighbours = find_neighbours(findings, &search);
    for (size_t i = 0; neighbours && i < findings->count; i++)
        findings->items[i].is_hidden |= neighbours[i] != i;
    const bool ok = neighbours != NULL;
    free(neighbours);
    return ok;
}

bool findings_hide_overtaken(struct findings *findings, struct error *error)
{
    return (hide_neighboured(findings, (struct neighbour_search){rules_preceded, NULL}) &&
            hide_neighboured(findings,
                             (struct neighbour_search){rules_that_supersede, supersedes})) ||
           fail_memory(error);
}

size_t *findings_causes(const struct findings *findings)
{
    size_t *causes =
        find_neighbours(findings, &(struct neighbour_search){rules_that_cause, explains});
    for (size_t i = 0; causes && i < findings->count; i++) {
        size_t at = i;
        for (int steps = 0; steps < LONGEST_CHAIN; steps++)
            at = causes[at];
        causes[at] = at;
    }
    return causes;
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
