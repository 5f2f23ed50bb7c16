// What the gets of a queue cost beyond their usual level, for the findings of rules that say
// `wastes gets`.
#pragma once

#include "queries/engine/check/request.h"

bool measure_waste(const struct check_request *request, const struct rule *rule,
                   struct findings *findings, struct error *error);
