// An explanation in an output.
#pragma once

#include "cmd/output/output.h"
#include "cmd/why/sentences.h"

// Its paragraphs, and on a page its waterfall. The output has to take passages.
bool write_explanation(const struct explanation *explanation, struct output *output,
                       struct error *error);

// Its table, as a sheet called "why". It is there even if it has no rows.
bool write_causes(const struct explanation *explanation, struct output *output,
                  struct error *error);
