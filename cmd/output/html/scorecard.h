// The two grids of queue managers on a page: by topic, and by trace.
#pragma once

#include "cmd/output/briefing.h"
#include "cmd/output/output.h"

#include <sqlite3.h>

// A cell with findings leads to the worst. A clear one leads to its reports, if the page has them.
void append_scorecard(sqlite3_str *out, const struct briefing *briefing,
                      const struct output_settings *settings);

// Whether any queue manager wrote a record in the selected time.
bool has_records(const struct briefing *briefing);
void append_trace_grid(sqlite3_str *out, const struct briefing *briefing);
