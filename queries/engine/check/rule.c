#include "queries/engine/check/rule.h"

#include "queries/engine/select/statement.h"
#include "queries/engine/steps/steps.h"

#include <stdlib.h>

const char *const severity_names[SEVERITY_COUNT] = {"suspect", "note", "warning", "critical"};

const char *const rule_words[] = {
    "severity", "threshold", "advice",  "report", "next",   "blame", "symptom-of",
    "precedes", "by",        "needs",   "empty",  "absent", "plot",  "history",
    "wastes",   "judges",    "only-if", "track",  "reads",  "adds",  NULL,
};

enum severity severity_named(const char *text)
{
    enum severity severity = 0;
    while (severity < SEVERITY_COUNT &&
           strncmp(text, severity_names[severity], strlen(severity_names[severity])) != 0)
        severity++;
    return severity;
}

enum baseline_kind baseline_needed_by(const char *sql)
{
    char *names = sql_names(sql);
    const char *used = names ? names : "";
    const bool needs_any = sql_uses(used, "queue_hours") || sql_uses(used, "traced_hours") ||
                           sql_uses(used, "baseline_qmgrs");
    const enum baseline_kind kind = sql_uses(used, "usual_queues") ? BASELINE_AUTO
                                    : needs_any                    ? BASELINE_NAMED
                                                                   : BASELINE_NONE;
    sqlite3_free(names);
    return kind;
}

// With no number it is all that there is.
static bool read_history(struct rule *rule, struct error *error)
{
    enum {
        MOST_DAYS = 100000
    };
    const char *days = sql_file_directive(&rule->file, "history");
    if (!days)
        return true;
    char *end;
    const long long number = strtoll(days, &end, 10);
    rule->history_days = *days ? number : MOST_DAYS;
    return (!*end && rule->history_days > 0 && rule->history_days <= MOST_DAYS) ||
           fail(error, "%s: 'history' takes a number of days, or nothing", rule->file.name);
}

// NAME DEFAULT Its meaning. [Its source]
static bool read_threshold(struct rule *rule, struct directive *directive, struct error *error)
{
    const char *name = directive_take_word(directive);
    const char *value = directive_take_word(directive);
    if (!*value)
        return fail(error, "%s: threshold %s has no default", rule->file.name, name);
    if (rule->threshold_count == MAX_THRESHOLDS)
        return fail(error, "%s: it has more than %d thresholds", rule->file.name, MAX_THRESHOLDS);
    char *source = strstr(directive->text, " [");
    if (source) {
        *source = '\0';
        source += 2;
        source[strcspn(source, "]")] = '\0';
    }
    char *end;
    const double number = strtod(value, &end);
    const bool is_number = strchr("0123456789-.", *value);
    if (is_number && *end)
        return fail(error, "%s: the default of threshold %s, '%s', is not a plain number",
                    rule->file.name, name, value);
    rule->thresholds[rule->threshold_count++] =
        (struct threshold){name, directive->text, source ? source : "rule file", false,
                           is_number ? value_real(number) : value_string(value)};
    return true;
}

// NOUN: EXPRESSION
static bool read_measure(struct rule *rule, struct directive *directive, struct error *error)
{
    char *colon = strchr(directive->text, ':');
    if (!colon || rule->measure_count == MAX_BLAME_MEASURES)
        return fail(error, "%s: 'blame' takes NOUN: EXPRESSION, up to %d times", rule->file.name,
                    MAX_BLAME_MEASURES);
    *colon = '\0';
    rule->measures[rule->measure_count++] = (struct blame_measure){directive->text, colon + 1};
    return true;
}

static const char *directive_or(const struct rule *rule, const char *word, const char *otherwise)
{
    const char *text = sql_file_directive(&rule->file, word);
    return text ? text : otherwise;
}

bool rule_parse(const char *name, const char *text, struct rule *rule, struct error *error)
{
    struct sql_file *file = &rule->file;
    *rule = (struct rule){0};
    if (!sql_file_parse(name, text, rule_words, file, error) || !steps_include(file, error))
        return false;
    rule->severities = directive_or(rule, "severity", "");
    rule->advice = directive_or(rule, "advice", "");
    rule->report = directive_or(rule, "report", "");
    rule->next = directive_or(rule, "next", NULL);
    rule->causes = directive_or(rule, "symptom-of", "");
    rule->precedes = directive_or(rule, "precedes", "");
    rule->needs_baseline = baseline_needed_by(file->body);
    rule->reads = rule->needs_baseline && !select_names_a_source(file->body)
                      ? "SELECT sum(GET_COUNT) FROM selected_queues GROUP BY period"
                      : file->body;
    const char *judges = sql_file_directive(file, "judges");
    while (rule->judges < FAULT_KIND_COUNT &&
           !name_is_among(fault_kind_names[rule->judges], judges))
        rule->judges++;
    if (!read_history(rule, error))
        return false;
    if (severity_named(rule->severities) == SEVERITY_COUNT)
        return fail(error, "%s: its header needs a severity: critical, warning, note or suspect",
                    name);
    if (!*rule->advice || !*rule->report)
        return fail(error, "%s: its header needs advice and a report", name);
    if (sql_file_directive(file, "needs") && !sql_file_directive(file, "empty"))
        return fail(error, "%s: its header has 'needs' without 'empty'", name);
    for (size_t i = 0; i < file->directive_count; i++) {
        struct directive *directive = &file->directives[i];
        if ((strcmp(directive->word, "threshold") == 0 &&
             !read_threshold(rule, directive, error)) ||
            (strcmp(directive->word, "blame") == 0 && !read_measure(rule, directive, error)))
            return false;
    }
    if (bucket_parse(directive_or(rule, "by", "interval"), &rule->by, error))
        return true;
    error_prefix(error, name);
    return false;
}

const struct threshold *rule_threshold(const struct rule *rule, const char *name)
{
    for (size_t i = 0; i < rule->threshold_count; i++)
        if (strcmp(rule->thresholds[i].name, name) == 0)
            return &rule->thresholds[i];
    return NULL;
}

bool rule_add_bounds(struct rule *rule, const struct judgements *judgements, struct error *error)
{
    for (const struct judgement *at = judgements->items; at < judgements->items + judgements->count;
         at++) {
        if (at->kind != rule->judges || rule_threshold(rule, at->setting))
            continue;
        if (rule->threshold_count == MAX_THRESHOLDS)
            return fail(error, "%s: it has more than %d thresholds", rule->file.name,
                        MAX_THRESHOLDS);
        struct threshold *threshold = &rule->thresholds[rule->threshold_count++];
        *threshold = (struct threshold){at->setting, at->setting_meaning, at->origin, true,
                                        value_real(at->bound)};
        rule->parameters[rule->parameter_count++] = (struct rule_parameter){.threshold = threshold};
    }
    return true;
}

bool name_is_among(const char *name, const char *list)
{
    while (list && *list) {
        const size_t length = strcspn(list, ", ");
        if (length == strlen(name) && strncmp(list, name, length) == 0)
            return true;
        list += length + strspn(list + length, ", ");
    }
    return false;
}

bool rule_is_among(const struct rule *rule, const char *list)
{
    return name_is_among("*", list) || name_is_among(rule->file.name, list);
}
