// A check of one application's work also shows what that work did to others, such as the backlog on
// a queue that it reads too slowly. The records of that name no application, or another one.
#pragma once

#include "queries/engine/check/outcome.h"

// If the selection picks tasks, adds the symptoms that its findings have in the rest of the work.
bool add_wider_symptoms(const struct check_request *request, const struct survey *survey,
                        struct outcome *outcomes, struct findings *findings, struct error *error);
