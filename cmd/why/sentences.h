// An explanation in words.
#pragma once

#include "queries/engine/why/explanation.h"

// Appends its paragraphs, each of which ends in a newline. The first says how much changed.
void append_explanation(sqlite3_str *out, const struct explanation *explanation);

// "queue PAY.REPLY and channel PAY.GATEWAY"
void append_cause(sqlite3_str *out, const struct explanation *explanation,
                  const struct cause *cause);

// A value of its measure: "417 µs a second".
void append_measured(sqlite3_str *out, const struct explanation *explanation, double value);

// As the filters have it: "qmgr".
const char *dimension_name(const struct cells *cells, int dimension);
