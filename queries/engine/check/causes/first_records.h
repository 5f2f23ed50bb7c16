// The first record after a trace starts may hold counts since the queue manager started.
#pragma once

#include "queries/engine/check/request.h"

// Makes a note of each finding that only such a record shows, where the next record shows nothing.
bool doubt_first_records(const struct check_request *request, struct findings *findings,
                         struct error *error);
