#include "cmd/check/settings.h"

#include "cmd/cli/csv_value.h"
#include "cmd/cli/suggest.h"
#include "cmd/output/rows.h"
#include "queries/engine/select/pattern.h"

#include <strings.h>

enum {
    RULE,
    SETTING,
    VALUE,
    OBJECT,
    QMGR,
    READ_COUNT,
    SOURCE = READ_COUNT,
    MEANING,
    WRITTEN_COUNT,
};

static const struct csv_column read_columns[READ_COUNT] = {
    {"rule|rulename", true},
    {"setting|threshold", true},
    {"value", true},
    {"object|objectname|queue|queuename", false},
    {"qmgr|queuemanager|qm|qsg", false},
};

static const struct column written_columns[WRITTEN_COUNT] = {
    {.name = "rule", .role = ROLE_KEY},
    {.name = "setting", .role = ROLE_KEY},
    {.name = "value"},
    {.name = "object", .is_minor = true},
    {.name = "qmgr", .is_minor = true},
    {.name = "source"},
    {.name = "meaning"},
};

static bool fail_unknown(const struct suggestion *suggestion, const char *what, struct error *error)
{
    error_set(error, "there is no %s '%s'", what, suggestion->typed);
    if (suggestion->best)
        error_hint(error, "did you mean '%s'?", suggestion->best);
    else
        error_hint(error, "'smfq check --print-rules' lists every rule and setting");
    return false;
}

static struct scope scope_of(const struct csv_row *row)
{
    return (struct scope){row->cells[OBJECT], row->cells[QMGR]};
}

static bool set_threshold(struct rulebook *rulebook, const struct rule *rule,
                          struct threshold *threshold, const struct csv_row *row, char delimiter,
                          struct error *error)
{
    struct value value = value_string(row->cells[VALUE]);
    if (threshold->value.type == VALUE_REAL) {
        value = value_real(0);
        if (!csv_number(row->cells[VALUE], delimiter, &value.real, error))
            return false;
    }
    if (scope_is_narrow(scope_of(row)))
        return rulebook_override(rulebook, (struct override){rule, threshold, scope_of(row), value},
                                 error);
    if (!values_equal(&value, &threshold->value))
        threshold->source = "rules file";
    threshold->value = value;
    return true;
}

static bool set_enabled(struct rulebook *rulebook, const struct csv_row *row, struct error *error)
{
    const char *const *cells = row->cells;
    const bool is_enabled = name_matches(cells[VALUE], "yes|y|on|true|1");
    if (!is_enabled && !name_matches(cells[VALUE], "no|n|off|false|0"))
        return fail(error, "enabled takes yes or no, not '%s'", cells[VALUE]);
    return rulebook_exempt(rulebook, (struct exemption){cells[RULE], scope_of(row), is_enabled},
                           error);
}

static bool apply_row(struct rulebook *rulebook, const struct csv_row *row, char delimiter,
                      struct error *error)
{
    struct suggestion rule_name = {.typed = row->cells[RULE]};
    struct suggestion setting_name = {.typed = row->cells[SETTING]};
    bool has_rule = false;
    bool has_setting = false;
    suggestion_consider(&setting_name, "enabled");
    for (struct rule *rule = rulebook->rules; rule < rulebook->rules + rulebook->count; rule++) {
        suggestion_consider(&rule_name, rule->file.name);
        if (!name_matches(rule->file.name, rule_name.typed))
            continue;
        has_rule = true;
        for (size_t i = 0; i < rule->threshold_count; i++) {
            suggestion_consider(&setting_name, rule->thresholds[i].name);
            if (strcasecmp(rule->thresholds[i].name, setting_name.typed) != 0)
                continue;
            has_setting = true;
            if (!set_threshold(rulebook, rule, &rule->thresholds[i], row, delimiter, error))
                return false;
        }
    }
    if (!has_rule)
        return fail_unknown(&rule_name, "rule", error);
    if (strcasecmp(setting_name.typed, "enabled") == 0)
        return set_enabled(rulebook, row, error);
    return has_setting || fail_unknown(&setting_name, "setting", error);
}

bool read_rule_settings(const char *path, struct csv_file *file, struct rulebook *rulebook,
                        struct error *error)
{
    if (!csv_file_read(path, read_columns, READ_COUNT, file, error))
        return false;
    for (size_t i = 0; i < file->row_count; i++) {
        if (!apply_row(rulebook, &file->rows[i], file->delimiter, error)) {
            csv_explain_row(path, &file->rows[i], error);
            return false;
        }
    }
    return true;
}

bool choose_rules(const struct arguments *arguments, struct rulebook *rulebook, struct error *error)
{
    for (size_t i = 0; i < rulebook->count; i++)
        rulebook->rules[i].is_passed_over = argument(arguments, "rule") != NULL;
    const char *pattern;
    for (size_t at = 0; (pattern = argument_next(arguments, "rule", &at));) {
        struct suggestion name = {.typed = pattern};
        bool is_known = false;
        for (size_t i = 0; i < rulebook->count; i++) {
            struct rule *rule = &rulebook->rules[i];
            suggestion_consider(&name, rule->file.name);
            if (!name_matches(rule->file.name, pattern))
                continue;
            rule->is_passed_over = false;
            is_known = true;
        }
        if (is_known)
            continue;
        fail_unknown(&name, "rule", error);
        error->is_usage = true;
        return false;
    }
    return true;
}

static bool write_rule(const struct rule *rule, bool is_enabled, struct output *output,
                       struct error *error)
{
    struct value row[WRITTEN_COUNT] = {
        [RULE] = value_string(rule->file.name),
        [SETTING] = value_string("enabled"),
        [VALUE] = value_string(is_enabled ? "yes" : "no"),
        [MEANING] = value_string(rule->file.question),
    };
    bool ok = output_row(output, row, error);
    for (size_t i = 0; ok && i < rule->threshold_count; i++) {
        const struct threshold *threshold = &rule->thresholds[i];
        row[SETTING] = value_string(threshold->name);
        row[VALUE] = threshold->value;
        row[SOURCE] = value_string(threshold->source);
        row[MEANING] = value_string(threshold->meaning);
        ok = output_row(output, row, error);
    }
    return ok;
}

static bool write_exemption(const struct exemption *exemption, struct output *output,
                            struct error *error)
{
    const struct value row[WRITTEN_COUNT] = {
        [RULE] = value_string(exemption->rule),
        [SETTING] = value_string("enabled"),
        [VALUE] = value_string(exemption->is_enabled ? "yes" : "no"),
        [OBJECT] = value_string(exemption->scope.object),
        [QMGR] = value_string(exemption->scope.qmgr),
        [SOURCE] = value_string("rules file"),
    };
    return output_row(output, row, error);
}

static bool write_override(const struct override *override, struct output *output,
                           struct error *error)
{
    const struct value row[WRITTEN_COUNT] = {
        [RULE] = value_string(override->rule->file.name),
        [SETTING] = value_string(override->threshold->name),
        [VALUE] = override->value,
        [OBJECT] = value_string(override->scope.object),
        [QMGR] = value_string(override->scope.qmgr),
        [SOURCE] = value_string("rules file"),
        [MEANING] = value_string(override->threshold->meaning),
    };
    return output_row(output, row, error);
}

bool write_rule_settings(const struct rulebook *rulebook, struct output *output,
                         struct error *error)
{
    static const struct sheet sheet = {
        .name = "rules",
        .title = "What does each rule look for, and from what level?",
        .columns = written_columns,
        .column_count = WRITTEN_COUNT,
    };
    bool ok = output_begin(output, &sheet, error);
    for (size_t i = 0; ok && i < rulebook->count; i++)
        ok = rulebook->rules[i].is_passed_over ||
             write_rule(&rulebook->rules[i], rule_is_enabled(rulebook, &rulebook->rules[i]), output,
                        error);
    for (size_t i = 0; ok && i < rulebook->exemption_count; i++)
        ok = !scope_is_narrow(rulebook->exemptions[i].scope) ||
             write_exemption(&rulebook->exemptions[i], output, error);
    for (size_t i = 0; ok && i < rulebook->override_count; i++)
        ok = write_override(&rulebook->overrides[i], output, error);
    return ok && output_end(output, NULL, error);
}
