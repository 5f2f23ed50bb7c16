// The top of a page, which reads without scripts: the verdict, the grids and the findings.
#pragma once

#include "cmd/output/briefing.h"
#include "cmd/output/output.h"

#include <sqlite3.h>

void append_briefing(sqlite3_str *out, const struct briefing *briefing,
                     const struct output_settings *settings);

// Two of its parts, for a document to put where it wants them.
void append_verdict(sqlite3_str *out, const struct briefing *briefing);
void append_cards(sqlite3_str *out, const struct briefing *briefing);
