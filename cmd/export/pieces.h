// Writes a table's files. Two threads turn pieces of it into CSV, and those are written in order.
#pragma once

#include "cmd/export/rows.h"

// The keys are for the first connection and the second. A table with no rows gets no file.
bool export_rows(struct export_job *job, struct keys keys[2], const struct exported_table *table,
                 struct exported_rows *rows, struct error *error);
