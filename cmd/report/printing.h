#pragma once

#include "cmd/report/results.h"

// A report as the only sheet of an output of its own. If it is empty, stderr says why.
bool print_report(sqlite3_stmt *statement, const struct report *report,
                  const struct selection *selection, const struct output_settings *settings,
                  struct error *error);
