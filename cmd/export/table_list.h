// The tables of an export: their files and their lines in the scripts.
#pragma once

#include "cmd/export/rows.h"

struct export_counts {
    int64_t rows, tables, bytes; // A table counts if it has rows.
};

struct table_list {
    const bool *wants;    // By table. One that is not wanted is created, but gets no rows.
    enum store summaries; // STORE_ROWS for none.
    sqlite3_str *creating, *loading;
    struct export_counts *counts; // Its rows and tables are added to.
};

bool export_tables(struct export_job *job, const struct table_list *list, struct error *error);
