// The views that smfq keeps in a database: the helper views and every built-in report.
#pragma once

#include "schema/sql.h"

// Makes them what this program defines, writing only on a change. Users' own views stay.
// A user's own view or table of such a name is left alone, with a warning.
bool views_refresh(sqlite3 *db, void (*warn)(const char *message), struct error *error);

// A new database's views take as long to write as 100 MB take to load, so a thread does that
// meanwhile. NULL if the database has views, or there is no thread.
struct view_drafts;
struct view_drafts *views_start_drafting(sqlite3 *db);

// As views_refresh(). It frees the drafts.
bool views_finish_drafting(sqlite3 *db, struct view_drafts *drafts,
                           void (*warn)(const char *message), struct error *error);

// The view's name for a report's: underscores for hyphens. Free it with sqlite3_free().
char *view_name(const char *report_name);
