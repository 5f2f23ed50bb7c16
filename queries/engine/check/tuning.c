#include "queries/engine/check/tuning.h"

#include "parsers/base/array.h"

struct tuning usual_tuning(const struct rule *rule)
{
    struct tuning tuning = {{0}};
    for (size_t i = 0; i < rule->parameter_count; i++)
        tuning.values[i] = &rule->parameters[i].threshold->value;
    return tuning;
}

struct tuning tuning_for(const struct rulebook *rulebook, const struct survey *survey,
                         const struct finding *finding)
{
    const struct rule *rule = finding->rule;
    struct tuning tuning = {{0}};
    for (size_t i = 0; i < rule->parameter_count; i++)
        tuning.values[i] = threshold_for(rulebook, survey, rule->parameters[i].threshold, finding);
    return tuning;
}

static bool is_same_value(const struct value *one, const struct value *other)
{
    if (!one || !other)
        return one == other;
    if (one->type == VALUE_REAL)
        return one->real == other->real;
    return one->length == other->length && memcmp(one->text, other->text, one->length) == 0;
}

bool tunings_equal(const struct tuning *one, const struct tuning *other)
{
    for (size_t i = 0; i < MAX_RULE_PARAMETERS; i++)
        if (!is_same_value(one->values[i], other->values[i]))
            return false;
    return true;
}

bool tunings_add(struct tunings *tunings, const struct tuning *tuning)
{
    for (size_t i = 0; i < tunings->count; i++)
        if (tunings_equal(&tunings->items[i], tuning))
            return true;
    if (!ARRAY_RESERVE(tunings->items, tunings->capacity, tunings->count + 1))
        return false;
    tunings->items[tunings->count++] = *tuning;
    return true;
}

static struct tuning tuning_of_scope(const struct rulebook *rulebook, const struct rule *rule,
                                     struct scope scope)
{
    struct tuning tuning = usual_tuning(rule);
    for (size_t i = 0; i < rulebook->override_count; i++) {
        const struct override *override = &rulebook->overrides[i];
        if (strcmp(override->scope.object, scope.object) != 0 ||
            strcmp(override->scope.qmgr, scope.qmgr) != 0)
            continue;
        for (size_t p = 0; p < rule->parameter_count; p++)
            if (rule->parameters[p].threshold == override->threshold)
                tuning.values[p] = &override->value;
    }
    return tuning;
}

// Any list of names is an extreme, and so is a number that no other lies beyond.
static bool is_extreme(const struct rulebook *rulebook, const struct override *override)
{
    bool has_lower = false;
    bool has_higher = false;
    for (size_t i = 0; override->value.type == VALUE_REAL && i < rulebook->override_count; i++) {
        const struct override *other = &rulebook->overrides[i];
        if (other->threshold != override->threshold)
            continue;
        has_lower |= other->value.real < override->value.real;
        has_higher |= other->value.real > override->value.real;
    }
    return !has_lower || !has_higher;
}

// An object may trip only under two overrides together. One of the combinations of extreme values
// is at least as lenient as those.
static bool add_extremes(struct tunings *tunings, const struct rulebook *rulebook,
                         const struct rule *rule)
{
    for (size_t p = 0; p < rule->parameter_count; p++) {
        const size_t known = tunings->count;
        // No fault takes two bounds together.
        for (size_t i = 0; !rule->parameters[p].threshold->is_bound && i < rulebook->override_count;
             i++) {
            const struct override *override = &rulebook->overrides[i];
            if (override->threshold != rule->parameters[p].threshold ||
                !is_extreme(rulebook, override))
                continue;
            for (size_t k = 0; k < known; k++) {
                struct tuning tuning = tunings->items[k];
                tuning.values[p] = &override->value;
                if (!tunings_add(tunings, &tuning))
                    return false;
            }
        }
    }
    return true;
}

bool tunings_start(struct tunings *tunings, const struct rulebook *rulebook,
                   const struct rule *rule)
{
    struct tuning tuning = usual_tuning(rule);
    bool ok = tunings_add(tunings, &tuning) && add_extremes(tunings, rulebook, rule);
    for (size_t i = 0; ok && i < rulebook->override_count; i++) {
        tuning = tuning_of_scope(rulebook, rule, rulebook->overrides[i].scope);
        ok = tunings_add(tunings, &tuning);
    }
    return ok;
}
