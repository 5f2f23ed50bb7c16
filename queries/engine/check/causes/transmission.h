// Which queue a channel sends from. Its own records do not say, but those of its task do.
#pragma once

#include "queries/engine/check/request.h"

// Sets `transmission_queue` on the findings of general rules about channels.
bool find_transmission_queues(const struct check_request *request, struct findings *findings,
                              struct error *error);
