// --measure and --group, which stand in for the name of a report.
#pragma once

#include "cmd/cli/arguments.h"
#include "queries/engine/report/report.h"

extern const struct option_spec measure_options[];

bool check_measuring(const struct arguments *arguments, struct error *error);

// The report that those options ask for, which is added to the library. NULL on failure.
const struct report *measuring_report(sqlite3 *db, const struct arguments *arguments,
                                      const struct selection *selection, struct library *library,
                                      struct error *error);

// Adds to an error the nearest measure or dimension to a name that is none.
void suggest_figure(const char *typed, bool is_dimension, struct error *error);
