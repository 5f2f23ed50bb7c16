// One of smfq's own reports that reads no source, such as the history of findings, has its rows
// filtered. A cell may list several names. A row lasts from its `since` to its `last_seen`.
#pragma once

#include "queries/engine/report/report.h"

// The SELECT, for sqlite3_free(). What it has applied is taken out of the selection.
char *filtered_result(const struct report *report, struct selection *selection);

// A SELECT that has to see rows which a filter would hide applies that filter itself, with a mark
// such as /*filter qmgr sender receiver*/. This puts " AND (...)" there, which is true if any of
// those columns matches, and takes the filter out of the selection. Free it with sqlite3_free().
char *with_marked_filters(const char *select, struct selection *selection);
