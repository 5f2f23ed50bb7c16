// Any measures by any dimensions, as a report.
#pragma once

#include "queries/engine/model/choice.h"
#include "queries/engine/report/report.h"

// Adds it to the library as "measures". With no dimensions it is by queue manager. NULL on failure.
const struct report *measured_report(sqlite3 *db, const struct name_list *measures,
                                     struct name_list dimensions, const struct selection *selection,
                                     struct library *library, struct error *error);
