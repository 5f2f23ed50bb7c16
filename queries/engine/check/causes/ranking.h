// The order of findings.
#pragma once

#include "queries/engine/check/finding.h"

// Hides early warnings of what has happened already.
bool findings_hide_overtaken(struct findings *findings, struct error *error);

// Puts them worst first, with each cause followed by its symptoms. Acknowledged findings come after
// the others, and resolved ones last.
bool findings_rank(struct findings *findings, struct error *error);

// For each finding, the index of its cause, or its own. Free it; it is NULL when out of memory.
size_t *findings_causes(const struct findings *findings);

// The index of the cause that is no symptom itself.
size_t root_cause(const size_t *causes, size_t index);
