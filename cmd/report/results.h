// From a statement's rows to a sheet of an output.
#pragma once

#include "cmd/output/output.h"
#include "queries/engine/report/report.h"

struct results {
    struct sheet sheet;
    int64_t row_count;
    struct column *columns;
    struct value *values;
    char **hex; // Blobs are written in hexadecimal.
};

// Describes the statement's columns, as the report's header documents them if there is a report.
// Change `sheet` afterwards as needed, and free the results whether or not this succeeds.
bool results_describe(struct results *results, sqlite3_stmt *statement, const char *name,
                      const struct report *report, struct error *error);

// As sql_next(), and puts the row in `values`.
bool results_next(struct results *results, sqlite3_stmt *statement, bool *ok, struct error *error);

// Begins the sheet and writes every row. The caller ends it, with output_end().
bool results_write(struct results *results, sqlite3_stmt *statement, struct output *output,
                   struct error *error);
void results_free(struct results *results);

// results_describe() for a report that runs over a selection.
bool results_of_report(struct results *results, sqlite3_stmt *statement,
                       const struct report *report, const struct selection *selection,
                       struct error *error);

// Says why a report has given no rows.
bool explain_empty_report(sqlite3 *db, const struct report *report,
                          const struct selection *selection, char reason[512], struct error *error);
