#include "queries/engine/report/report.h"

#include <string.h>
#include <strings.h>

bool report_says(const struct report *report, const char *word, const char *text)
{
    const char *given = sql_file_directive(&report->file, word);
    return given && strcmp(given, text) == 0;
}

const struct report_column *report_column(const struct report *report, const char *name)
{
    for (size_t i = 0; i < report->column_count; i++)
        if (strcasecmp(report->columns[i].name, name) == 0)
            return &report->columns[i];
    return NULL;
}

void report_show_chosen(const struct report *report, const struct ordering *ordering)
{
    for (struct report_column *at = report->columns; at < report->columns + report->column_count;
         at++)
        at->is_minor &=
            !ordering->columns && !(ordering->sort && sql_uses(ordering->sort, at->name));
}

bool report_can_merge(const struct report *report, const struct selection *selection)
{
    return report_merges_members(report) &&
           (selection->merging == MERGE_BY_QSG || !report_says(report, "per", "qsg"));
}

bool report_merges_members(const struct report *report)
{
    const struct report_column *qmgr = report_column(report, "qmgr");
    return qmgr && qmgr->role == REPORT_KEY && report_column(report, "qsg");
}

struct selection report_selection(const struct report *report, const struct selection *selection)
{
    struct selection own = *selection;
    if (own.by.grain == GRAIN_DEFAULT)
        own.by = report->by;
    if (!report_says(report, "reads", "day or finer") || bucket_is_aligned(own.by, 24 * 60))
        own.reads = report->reads;
    // A total has no earlier period, and would only take the earlier time into its one bucket.
    own.reads_history = report_says(report, "history", "always") ||
                        (report_says(report, "history", "") && own.by.grain > GRAIN_TOTAL &&
                         own.by.grain != GRAIN_INTERVAL);
    own.mixes_sources = sql_file_directive(&report->file, "mixes");
    own.drops_commits = report_says(report, "mixes", "");
    own.needs_proof = !report_says(report, "adds", "up");
    return own;
}
