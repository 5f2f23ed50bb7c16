// The rows behind a source. Scans of the detail and of a summary give the same columns, and their
// rows are then cut into pieces at the edges of buckets. The columns that only the SQL around them
// uses start with an underscore.
#pragma once

#include "queries/engine/select/reading.h"

// A subquery with the columns that are read, and those of append_pieces_start(). If covered_secs is
// read, _series names the queue managers whose time that is.
void append_source_rows(sqlite3_str *sql, const struct reading *reading,
                        const struct source_use *use);

// The same for the coverage that shows when a table's trace was on, and perhaps that of QMST. It
// has lpar, qsg, qmgr, member, _table and _is_idle.
void append_covering_rows(sqlite3_str *sql, const struct reading *reading,
                          const struct table *table, bool with_statistics);

// Whether a column is worked out from a piece, by append_bucket_column(), rather than by a scan.
bool is_of_the_bucket(const struct source_column *column);
void append_bucket_column(sqlite3_str *sql, const struct reading *reading,
                          const struct table *table, enum standard_column column);

// Defines what append_bucket_column() gives as the period of a total.
void append_start(sqlite3_str *sql, const struct reading *reading);

// Appends "name AS (SELECT t.* ...)".
void append_plain_source(sqlite3_str *sql, const struct source *source, enum store store,
                         const struct selection *selection);

// Appends "FROM ... WHERE ..." for the selected rows `t` of coverage that show when a table has
// data.
void append_coverage_scan(sqlite3_str *sql, const struct selection *selection,
                          const struct table *table, enum store store);
