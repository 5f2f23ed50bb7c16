// Who is doing that: the applications behind a finding on a queue, by the measure that its rule
// declares, over its worst episode.
#pragma once

#include "queries/engine/check/request.h"

// Fills in `blame` for that rule's findings, where there are task records to tell from.
bool blame_applications(const struct check_request *request, const struct rule *rule,
                        struct findings *findings, struct error *error);
