// `smfq report --all`: the findings and every report, in one workbook or page.
#pragma once

#include "cmd/output/output.h"
#include "queries/engine/report/report.h"
#include "queries/engine/select/extent.h"

bool report_all(const struct arguments *arguments, const struct library *library,
                const struct output_settings *settings, struct error *error);

// These serve `compare --all` and `review` too.

// By hour for a short time, and else by day. A page's charts skip long gaps, so there only the days
// that have records count.
struct bucket series_grain(sqlite3 *db, const struct selection *selection,
                           const struct extent *extent, bool skips_gaps);

// Drops the merging and folding that a report has nothing to apply to.
void keep_what_applies(struct selection *selection, const struct report *report);

// Appends " Options:" and those that chose the rows, if any were given.
void append_choices(sqlite3_str *description, const struct arguments *arguments);
