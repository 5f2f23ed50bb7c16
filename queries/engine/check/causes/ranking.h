// The order of findings.
#pragma once

#include "queries/engine/check/finding.h"

// Hides early warnings of what has happened already.
bool findings_hide_overtaken(struct findings *findings, struct error *error);

// Puts them worst first, with each cause followed by its symptoms. Acknowledged findings come after
// the others, and resolved ones last.
bool findings_rank(struct findings *findings, struct error *error);
