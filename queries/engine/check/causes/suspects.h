// Some findings on queues, for a second pass over the task records of those queues alone.
#pragma once

#include "queries/engine/check/finding.h"

#include <sqlite3.h>

// Start from {0}.
struct suspects {
    struct finding **items; // In order of place.
    size_t count, capacity;
};

// Those that are wanted and name a queue but no application. Until they are freed, SQL has
// has_suspect(queue), which rules out most rows before their place and time are worked out.
bool suspects_gather(struct suspects *suspects, sqlite3 *db, struct findings *findings,
                     bool (*is_wanted)(const struct finding *finding, const void *context),
                     const void *context, struct error *error);
void suspects_free(struct suspects *suspects, sqlite3 *db);

// Its index, or -1.
ptrdiff_t suspects_find(const struct suspects *suspects, const char *qsg, const char *qmgr,
                        const char *structure, const char *queue);
