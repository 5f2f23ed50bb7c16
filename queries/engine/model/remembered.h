// Has a statement read the parts of the model from the run's memo, where they fit into it.
#pragma once

#include "queries/engine/select/reading.h"

// Sets `remembered` in each mention. It does nothing if the selection has no memo.
bool remember_parts(sqlite3 *db, struct reading *reading, struct error *error);
