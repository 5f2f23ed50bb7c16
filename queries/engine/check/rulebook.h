// The rules in force, and how a site has tuned them.
#pragma once

#include "parsers/base/embedded.h"
#include "queries/engine/check/rule.h"

extern const struct embedded_set queries_rules;

// Where a setting holds, as patterns. One that is empty is any.
struct scope {
    const char *object, *qmgr;
};

static inline bool scope_is_narrow(struct scope scope)
{
    return *scope.object || *scope.qmgr;
}

// Turns rules off, or on again. One with a narrow scope outranks one without; among equals, the
// last decides.
struct exemption {
    const char *rule; // A pattern.
    struct scope scope;
    bool is_enabled;
};

// Another value for a threshold, in a narrow scope. The last that covers a finding decides.
struct override {
    const struct rule *rule;
    const struct threshold *threshold;
    struct scope scope;
    struct value value;
};

struct rulebook {
    struct rule *rules; // In order of name.
    size_t count, capacity;
    struct judgements judgements;
    struct exemption *exemptions;
    size_t exemption_count, exemption_capacity;
    struct override *overrides;
    size_t override_count, override_capacity;
};

// The built-in rules with their defaults. Free the rulebook whether or not this succeeds.
bool rulebook_open(struct rulebook *rulebook, struct error *error);

// A site's own rule, which replaces one of the same name.
bool rulebook_add(struct rulebook *rulebook, const char *name, const char *text,
                  struct error *error);

// Once every rule is there: checks and resolves what they say of each other.
bool rulebook_close(struct rulebook *rulebook, struct error *error);
void rulebook_free(struct rulebook *rulebook);

// NULL if there is none.
const struct rule *rulebook_find(const struct rulebook *rulebook, const char *name);

// These two borrow their text.
bool rulebook_exempt(struct rulebook *rulebook, struct exemption exemption, struct error *error);
bool rulebook_override(struct rulebook *rulebook, struct override override, struct error *error);

// Whether the rule is on where no narrow exemption says otherwise.
bool rule_is_enabled(const struct rulebook *rulebook, const struct rule *rule);
