// Everything that has a name and a meaning, as a table that can be searched.
#pragma once

#include "queries/engine/report/report.h"

// Makes temp.catalogue (kind, name, column_name, type, unit, ibm_name, meaning). The row of a
// table, view, report or rule itself has no column_name, and comes before those of its columns.
// Also makes temp.figures, with the model's measures, and its dimensions, which have no kind.
bool catalogue_make(sqlite3 *db, const struct library *reports, struct error *error);
