// The temporary tables in which rules find the baseline. queries/baselines defines them, and
// docs/own-sql.md lists their columns.
#pragma once

#include "queries/engine/check/request.h"

// Once for each connection, before any rule that needs a baseline runs on it.
bool baseline_make_tables(const struct check_request *request, const struct survey *survey,
                          struct error *error);
