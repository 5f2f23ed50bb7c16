// Which stored finding a finding is. Its id comes from its names, but it keeps the first that it
// was given when those change.
#pragma once

#include "queries/engine/check/tracking/tracker.h"

// Moves the stored findings of queue managers whose group has become known. Those that several
// members had of one shared object become one.
void regroup_findings(struct tracker *tracker);

// Gives each the id that it goes by, and a row of tracked_findings unless it is hidden. Findings on
// the dynamic queues of one model get the same id.
void identify_findings(struct tracker *tracker, struct findings *findings);
