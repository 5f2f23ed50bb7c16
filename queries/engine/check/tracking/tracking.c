#include "queries/engine/check/tracking/tracking.h"

#include "queries/engine/check/tracking/absent.h"
#include "queries/engine/check/tracking/identity.h"
#include "queries/engine/check/tracking/sighting.h"
#include "queries/engine/check/tracking/work.h"

#include <stdio.h>
#include <stdlib.h>

static int by_id_and_gravity(const void *left, const void *right)
{
    const struct finding *one = *(const struct finding *const *)left;
    const struct finding *other = *(const struct finding *const *)right;
    const int order = strcmp(one->id, other->id);
    if (order == 0 && one->is_hidden != other->is_hidden)
        return one->is_hidden - other->is_hidden;
    return order ? order : findings_compare(one, other);
}

// Also lists the ids in order.
static void store_all(struct tracker *tracker, struct findings *findings, struct finding **order,
                      char (*ids)[FINDING_ID_SIZE])
{
    for (size_t i = 0; i < findings->count; i++)
        order[i] = &findings->items[i];
    qsort(order, findings->count, sizeof(struct finding *), by_id_and_gravity);
    for (size_t i = 0; i < findings->count; i++)
        memcpy(ids[i], order[i]->id, FINDING_ID_SIZE);
    for (size_t first = 0, end; tracker->ok && first < findings->count; first = end) {
        size_t shown = 0;
        for (end = first; end < findings->count && strcmp(ids[end], ids[first]) == 0; end++)
            shown += !order[end]->is_hidden;
        if (shown == 0)
            continue;
        store_seen(tracker, order + first, shown);
        settle_later_nights(tracker, order[first]);
    }
}

static int by_id(const void *left, const void *right)
{
    return strcmp(left, right);
}

// The next that is open, or that an earlier run of this check has a say on.
static const char next_open_sql[] =
    "SELECT * FROM tracked_findings AS f WHERE FINDING_ID > ?1"
    " AND (SELECT SEVERITY IS NOT NULL OR AS_OF = ?2 FROM finding_sightings"
    "  WHERE FINDING_ID = f.FINDING_ID AND AS_OF <= ?2 ORDER BY AS_OF DESC LIMIT 1)"
    " ORDER BY FINDING_ID LIMIT 1";

bool track_findings(const struct check_request *request, const struct results_of_rules *results,
                    struct findings *findings, struct error *error)
{
    const size_t count = findings->count;
    struct finding **order = calloc(count + 1, sizeof(struct finding *));
    char(*tripped)[FINDING_ID_SIZE] = calloc(count + 1, FINDING_ID_SIZE);
    if (!order || !tripped) {
        free(order);
        free(tripped);
        return fail_memory(error);
    }
    struct tracker tracker = {.request = request, .results = results, .error = error};
    tracker.ok =
        night_begin(request, results, &tracker.night, error) && work_begin(request->db, error);
    regroup_findings(&tracker);
    identify_findings(&tracker, findings);
    if (tracker.ok)
        store_all(&tracker, findings, order, tripped);
    // Where some were left out, one that is absent may have tripped.
    char id[FINDING_ID_SIZE] = "";
    for (sqlite3_stmt *row; tracker.ok && findings->left_out == 0 &&
                            (row = tracker_run(&tracker, next_open_sql, id, NO_PARAMETERS));) {
        snprintf(id, sizeof id, "%s", sql_text(row, 0));
        if (!bsearch(id, tripped, count, FINDING_ID_SIZE, by_id))
            settle_absent(&tracker, row, findings);
    }
    tracker_free(&tracker);
    free(order);
    free(tripped);
    return tracker.ok;
}
