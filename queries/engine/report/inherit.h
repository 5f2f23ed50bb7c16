// What a report's columns take from the model: their meaning, their role, and how they merge.
#pragma once

#include "queries/engine/report/report.h"

// Completes the columns that the header declares, and puts them in the order of the SELECT. A
// column inherits from the figure that it is another name for, or else from that of its own name.
bool inherit_columns(struct report *report, struct error *error);
