// Who is doing that: the applications behind a finding on a queue, by the measure that its rule
// declares, over its worst episode.
#pragma once

#include "queries/engine/check/request.h"

// Fills in `blame` for that rule's findings, where there are task records to tell from.
bool blame_applications(const struct check_request *request, const struct rule *rule,
                        struct findings *findings, struct error *error);

// What to ask `why` about a finding, apart from its queue managers.
struct question {
    char measure[128];
    struct window window; // The hours of its worst episode.
    size_t filter_count;
    struct filter filters[FINDING_NAME_COUNT];
};

// False if the finding has no measure of the model.
bool question_of(const struct finding *finding, struct question *question);
