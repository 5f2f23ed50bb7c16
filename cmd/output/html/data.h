// A sheet as the JSON that scripts/data.js reads.
#pragma once

#include "cmd/output/html/excerpt.h"
#include "cmd/output/html/merging.h"

#include <sqlite3.h>

// What the sheet is, and apart from that its rows, which the page parses only when it needs them.
// `merges` is NULL if the rows cannot be added up.
void append_description(sqlite3_str *out, const struct excerpt *excerpt, const struct merge *merges,
                        bool is_top_only);

// A whole <script> element. Fails only for lack of memory.
bool append_rows(sqlite3_str *out, const struct excerpt *excerpt, bool may_pack);
