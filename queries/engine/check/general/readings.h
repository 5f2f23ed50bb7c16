// The temporary tables that the general rules read. `readings` has a row for each judged measure,
// object and interval that may be a fault, and `judged_qmgrs` says where there was anything to
// judge.
#pragma once

#include "queries/engine/check/request.h"

// One statement reads all the measures of a source and kind of object.
bool readings_make_tables(const struct check_request *request, struct error *error);

// Whether a filter leaves the rule no measure to judge: its dimension, or DIMENSION_NONE.
enum dimension readings_unfilterable(const struct check_request *request, const struct rule *rule);
