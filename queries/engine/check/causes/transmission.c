#include "queries/engine/check/causes/transmission.h"

#include <stdio.h>

// Each channel's busiest queue comes last.
static const char queues_sql[] =
    "SELECT qmgr, channel, queue FROM work_figures"
    " WHERE channel <> '' AND valid_gets > 0 AND queue <> 'SYSTEM.CHANNEL.SYNCQ'"
    " ORDER BY valid_gets";

static bool wants_queue(const struct finding *finding)
{
    return rule_is_general(finding->rule) && *finding->names[DIMENSION_CHANNEL];
}

static void note_queue(struct finding *finding, sqlite3_stmt *row)
{
    if (wants_queue(finding) && strcmp(finding->names[DIMENSION_QMGR], sql_text(row, 0)) == 0 &&
        strcmp(finding->names[DIMENSION_CHANNEL], sql_text(row, 1)) == 0)
        snprintf(finding->transmission_queue, sizeof finding->transmission_queue, "%s",
                 sql_text(row, 2));
}

bool find_transmission_queues(const struct check_request *request, struct findings *findings,
                              struct error *error)
{
    size_t first = findings->count, end = 0;
    for (size_t i = 0; i < findings->count; i++) {
        if (wants_queue(&findings->items[i])) {
            first = i < first ? i : first;
            end = i + 1;
        }
    }
    if (end == 0)
        return true;
    const struct selection selection =
        unmerged(request->selection, (struct bucket){GRAIN_TOTAL, 0});
    sqlite3_stmt *rows = select_prepare(request->db, "check", queues_sql, &selection, error);
    bool ok = rows || error->needs_detail;
    while (rows && sql_next(rows, &ok, error))
        for (size_t i = first; i < end; i++)
            note_queue(&findings->items[i], rows);
    sqlite3_finalize(rows);
    return ok;
}
