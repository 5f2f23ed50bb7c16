#include "queries/engine/check/rulebook.h"

#include "parsers/base/array.h"
#include "parsers/base/span.h"
#include "queries/engine/select/pattern.h"
#include "queries/engine/sql/token.h"

#include <stdio.h>
#include <stdlib.h>

const struct rule *rulebook_find(const struct rulebook *rulebook, const char *name)
{
    for (size_t i = 0; i < rulebook->count; i++)
        if (strcmp(rulebook->rules[i].file.name, name) == 0)
            return &rulebook->rules[i];
    return NULL;
}

static bool add_rule(struct rulebook *rulebook, const char *name, const char *text, bool is_users,
                     struct error *error)
{
    if (!ARRAY_RESERVE(rulebook->rules, rulebook->capacity, rulebook->count + 1))
        return fail_memory(error);
    const struct rule *replaced = rulebook_find(rulebook, name);
    struct rule *rule =
        &rulebook->rules[replaced ? (size_t)(replaced - rulebook->rules) : rulebook->count++];
    if (replaced)
        sql_file_free(&rule->file);
    const bool ok = rule_parse(name, text, rule, error);
    rule->is_users = is_users;
    return ok;
}

bool rulebook_open(struct rulebook *rulebook, struct error *error)
{
    *rulebook = (struct rulebook){0};
    for (const struct embedded *file = queries_rules.files; file->name; file++)
        if (!add_rule(rulebook, file->name, file->text, false, error))
            return false;
    return judgements_read(&rulebook->judgements, error);
}

bool rulebook_add(struct rulebook *rulebook, const char *name, const char *text,
                  struct error *error)
{
    if (!*name || name[strcspn(name, " ,*|")])
        return fail(error, "a rule's name cannot be empty, or hold a blank, a comma, * or |");
    return add_rule(rulebook, name, text, true, error);
}

static const struct threshold *threshold_named(const struct rulebook *rulebook,
                                               const struct rule *user, struct token token)
{
    for (size_t i = 0; i < user->threshold_count; i++)
        if (token_is(token, user->thresholds[i].name))
            return &user->thresholds[i];
    for (const struct rule *rule = rulebook->rules; rule < rulebook->rules + rulebook->count;
         rule++) {
        for (size_t i = 0; i < rule->threshold_count; i++) {
            char name[sizeof user->parameters->name];
            snprintf(name, sizeof name, "%s_%s", rule->file.name, rule->thresholds[i].name);
            for (char *at = name; (at = strchr(at, '-'));)
                *at = '_';
            if (token_is(token, name))
                return &rule->thresholds[i];
        }
    }
    return NULL;
}

static bool add_parameter(const struct rulebook *rulebook, struct rule *rule, struct token token,
                          struct error *error)
{
    static const char *const times[] = {"current_from", "current_to", "baseline_from",
                                        "baseline_to",  "shift",      "bounds"};
    for (size_t i = 0; i < COUNT_OF(times); i++)
        if (token.name_length == (int)strlen(times[i]) &&
            strncmp(token.name, times[i], strlen(times[i])) == 0)
            return true;
    struct rule_parameter parameter = {.threshold = threshold_named(rulebook, rule, token)};
    const int length = snprintf(parameter.name, sizeof parameter.name, "%.*s",
                                token.name_length + 1, token.name - 1);
    if (!parameter.threshold || length >= (int)sizeof parameter.name)
        return fail(error, "%s: %s is no threshold of its header, nor of another rule",
                    rule->file.name, parameter.name);
    for (size_t i = 0; i < rule->parameter_count; i++)
        if (strcmp(rule->parameters[i].name, parameter.name) == 0)
            return true;
    if (rule->parameter_count == MAX_RULE_PARAMETERS)
        return fail(error, "%s: it uses more than %d thresholds", rule->file.name,
                    MAX_RULE_PARAMETERS);
    rule->parameters[rule->parameter_count++] = parameter;
    return true;
}

// SQLite would take a parameter that nothing binds for NULL, and the rule would never trip.
static bool find_parameters(const struct rulebook *rulebook, struct rule *rule, const char *sql,
                            struct error *error)
{
    for (struct token token = token_at(sql ? sql : ""); *token.start; token = token_at(token.end)) {
        const struct token next = token_at(token.end);
        if (strchr("?@$", *token.start))
            return fail(error, "%s: a threshold is written :NAME, not with %c", rule->file.name,
                        *token.start);
        if (*token.start == ':' && next.name == token.end &&
            !add_parameter(rulebook, rule, next, error))
            return false;
    }
    return true;
}

static bool check_names(const struct rulebook *rulebook, const struct rule *rule, const char *list,
                        struct error *error)
{
    while (*list) {
        char name[128];
        const size_t length = strcspn(list, ", ");
        snprintf(name, sizeof name, "%.*s", (int)length, list);
        if (strcmp(name, "*") != 0 && !rulebook_find(rulebook, name))
            return fail(error, "%s: its header names '%s', and there is no such rule",
                        rule->file.name, name);
        list += length + strspn(list + length, ", ");
    }
    return true;
}

static bool waits_for_another(const struct rulebook *rulebook, const struct rule *rule,
                              const bool *is_settled)
{
    for (size_t i = 0; !rule_is_general(rule) && i < rulebook->count; i++)
        if (!is_settled[i] && (rule_is_among(&rulebook->rules[i], rule->causes) ||
                               rule_is_among(&rulebook->rules[i], rule->precedes)))
            return true;
    return false;
}

// Findings that explained each other would have no place in the ranking.
static bool check_for_circles(const struct rulebook *rulebook, struct error *error)
{
    bool *is_settled = calloc(rulebook->count + 1, sizeof *is_settled);
    if (!is_settled)
        return fail_memory(error);
    const struct rule *waiting = NULL;
    for (bool has_moved = true; has_moved;) {
        has_moved = false;
        waiting = NULL;
        for (size_t i = 0; i < rulebook->count; i++) {
            const struct rule *rule = &rulebook->rules[i];
            if (is_settled[i])
                continue;
            is_settled[i] = !waits_for_another(rulebook, rule, is_settled);
            has_moved |= is_settled[i];
            if (!is_settled[i] && (!waiting || rule->is_users))
                waiting = rule;
        }
    }
    free(is_settled);
    return !waiting || fail(error, "%s: 'symptom-of' and 'precedes' lead round in a circle",
                            waiting->file.name);
}

static int by_name(const void *left, const void *right)
{
    return strcmp(((const struct rule *)left)->file.name, ((const struct rule *)right)->file.name);
}

bool rulebook_close(struct rulebook *rulebook, struct error *error)
{
    qsort(rulebook->rules, rulebook->count, sizeof *rulebook->rules, by_name);
    for (struct rule *rule = rulebook->rules; rule < rulebook->rules + rulebook->count; rule++) {
        bool ok =
            rule_add_bounds(rule, &rulebook->judgements, error) &&
            check_names(rulebook, rule, rule->causes, error) &&
            check_names(rulebook, rule, rule->precedes, error) &&
            find_parameters(rulebook, rule, rule->file.body, error) &&
            find_parameters(rulebook, rule, sql_file_directive(&rule->file, "only-if"), error) &&
            find_parameters(rulebook, rule, sql_file_directive(&rule->file, "needs"), error);
        for (size_t i = 0; ok && i < rule->measure_count; i++)
            ok = find_parameters(rulebook, rule, rule->measures[i].expression, error);
        if (!ok)
            return false;
    }
    return check_for_circles(rulebook, error);
}

void rulebook_free(struct rulebook *rulebook)
{
    for (size_t i = 0; i < rulebook->count; i++)
        sql_file_free(&rulebook->rules[i].file);
    free(rulebook->rules);
    free(rulebook->judgements.items);
    free(rulebook->exemptions);
    free(rulebook->overrides);
}

bool rulebook_exempt(struct rulebook *rulebook, struct exemption exemption, struct error *error)
{
    if (!ARRAY_RESERVE(rulebook->exemptions, rulebook->exemption_capacity,
                       rulebook->exemption_count + 1))
        return fail_memory(error);
    rulebook->exemptions[rulebook->exemption_count++] = exemption;
    return true;
}

bool rulebook_override(struct rulebook *rulebook, struct override override, struct error *error)
{
    if (!ARRAY_RESERVE(rulebook->overrides, rulebook->override_capacity,
                       rulebook->override_count + 1))
        return fail_memory(error);
    rulebook->overrides[rulebook->override_count++] = override;
    return true;
}

bool rule_is_enabled(const struct rulebook *rulebook, const struct rule *rule)
{
    for (size_t i = rulebook->exemption_count; i-- > 0;) {
        const struct exemption *exemption = &rulebook->exemptions[i];
        if (!scope_is_narrow(exemption->scope) && name_matches(rule->file.name, exemption->rule))
            return exemption->is_enabled;
    }
    return true;
}
