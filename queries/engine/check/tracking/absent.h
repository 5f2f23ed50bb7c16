// Findings that a check has not seen. They are resolved only on evidence of health.
#pragma once

#include "queries/engine/check/tracking/tracker.h"

// `row` is of tracked_findings. The finding is added to the list if it is resolved, or if it goes
// on although its rule no longer looks back far enough to see that.
void settle_absent(struct tracker *tracker, sqlite3_stmt *row, struct findings *findings);

// For a finding of a night that came late: a later night, checked first, may have found it clear.
void settle_later_nights(struct tracker *tracker, const struct finding *finding);
