// What kind of thing a finding's application is, since a name such as PAYS does not say.
#pragma once

#include "queries/engine/check/request.h"

// Sets `culprit_kind` on the first findings, which are those that people read.
bool describe_culprits(const struct check_request *request, struct findings *findings,
                       struct error *error);
