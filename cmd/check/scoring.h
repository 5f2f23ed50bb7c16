// The scorecard: how each queue manager stands on each topic.
#pragma once

#include "cmd/output/standing.h"
#include "queries/engine/check/diagnosis.h"

struct scores {
    const struct topic *topics;
    struct scored_qmgr *qmgrs; // Worst first.
    size_t qmgr_count, qmgr_capacity;
};

// Free `scores->qmgrs` whether or not this succeeds.
bool score_qmgrs(const struct diagnosis *diagnosis, struct scores *scores, struct error *error);
