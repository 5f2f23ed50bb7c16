// A health rule: one documented SQL file, built in or a site's own. docs/own-sql.md gives the
// form.
#pragma once

#include "parsers/base/value.h"
#include "queries/engine/check/general/judgement.h"
#include "queries/engine/select/selection.h"
#include "queries/engine/sql/sql_file.h"

// From the least to the most pressing.
enum severity {
    SEVERITY_SUSPECT, // Data that cannot be true.
    SEVERITY_NOTE,
    SEVERITY_WARNING,
    SEVERITY_CRITICAL,
    SEVERITY_COUNT,
};

extern const char *const severity_names[SEVERITY_COUNT];

// The severity that the text starts with, or SEVERITY_COUNT.
enum severity severity_named(const char *text);

struct threshold {
    const char *name, *meaning;
    const char *source; // The publication that the default comes from, or "ours".
    bool is_bound;      // Of a measure that the rule judges.
    struct value value; // A real or, for a list of names, patterns separated by "|".
};

// A threshold as a rule's SQL names it: its own as :name, and another's as :that_rule_name.
struct rule_parameter {
    char name[96];
    const struct threshold *threshold;
};

// What the applications on a queue are held responsible by.
struct blame_measure {
    const char *noun;       // "empty gets"
    const char *expression; // Over a row of selected_queues; it may name figures of work_figures.
};

// Each serves whatever the one before it does.
enum baseline_kind {
    BASELINE_NONE,
    BASELINE_NAMED,
    BASELINE_AUTO,
};

// The least that some SQL needs, going by the tables that it names.
enum baseline_kind baseline_needed_by(const char *sql);

enum {
    MAX_THRESHOLDS = 64,
    MAX_RULE_PARAMETERS = 72,
    MAX_BLAME_MEASURES = 4,
};

struct rule {
    struct sql_file file;   // Has the name; its question says what the rule detects.
    const char *severities; // Those that it can give, the usual one first: "warning, critical".
    const char *advice;
    const char *report;     // The report to drill into, then the dimensions and options to give it.
    const char *next;       // The same for the step after that; may be NULL.
    const char *causes;     // The rules that it is a symptom of, for rule_is_among(); may be empty.
    const char *precedes;   // Likewise, those that it is an early warning of.
    enum fault_kind judges; // The measures whose `readings` it has, or FAULT_KIND_COUNT for none.
    struct bucket by;
    bool is_users;
    bool is_passed_over; // The user has named other rules.
    enum baseline_kind needs_baseline;
    // A SELECT whose sources say which traces, filters and detail it needs. That is its own, unless
    // it reads only a baseline's tables.
    const char *reads;
    int64_t history_days; // How far its sources reach back before the selected time.
    struct threshold thresholds[MAX_THRESHOLDS];
    size_t threshold_count;
    struct rule_parameter parameters[MAX_RULE_PARAMETERS]; // rulebook_close() fills these in.
    size_t parameter_count;
    struct blame_measure measures[MAX_BLAME_MEASURES];
    size_t measure_count;
};

// The directives of a header, and then NULL.
extern const char *const rule_words[];

// Free `rule->file` whether or not this succeeds.
bool rule_parse(const char *name, const char *text, struct rule *rule, struct error *error);

// Gives it a threshold for each measure that it judges. The judgements have to outlive it.
bool rule_add_bounds(struct rule *rule, const struct judgements *judgements, struct error *error);

// NULL if it has none of that name.
const struct threshold *rule_threshold(const struct rule *rule, const char *name);

// A general rule says "symptom-of *", and each of its findings has causes of its own.
static inline bool rule_is_general(const struct rule *rule)
{
    return *rule->causes == '*';
}

// History in one bucket cuts no record, and has to come from summaries too.
static inline bool rule_takes_whole_records(const struct rule *rule)
{
    return (rule->by.grain != GRAIN_TOTAL || rule->history_days == 0) &&
           !sql_file_directive(&rule->file, "shares");
}

// Whether a list of names, separated by blanks or commas, has this one. The list may be NULL.
bool name_is_among(const char *name, const char *list);

// The same for a rule. All are among "*".
bool rule_is_among(const struct rule *rule, const char *list);
