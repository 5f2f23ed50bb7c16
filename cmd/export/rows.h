// A table's selected rows, as lines of CSV.
#pragma once

#include "cmd/cli/progress.h"
#include "cmd/export/engines.h"
#include "cmd/export/folder.h"
#include "cmd/export/keys.h"
#include "queries/engine/jobs/jobs.h"

struct export_form {
    const struct engine *engine;
    bool is_gzip;
};

struct export_job {
    struct export_form form;
    struct connections connections;
    struct folder *folder;
    struct selection selection;
    struct progress progress;
    uint64_t bytes; // Of CSV so far.
};

struct exported_rows {
    int64_t count;
    char first_date[DATE_LENGTH + 1], last_date[DATE_LENGTH + 1];
};

static inline const char *data_suffix(const struct export_form *form)
{
    return form->is_gzip ? ".csv.gz" : ".csv";
}

struct exported_line {
    const char *path; // Of the file that it belongs in.
    const char *date;
    const char *text;
    size_t length;
};

// Reads through the connection of the keys.
struct table_writer *rows_open(const struct export_job *job, struct keys *keys,
                               const struct exported_table *table, struct error *error);

// Starts on the rows of these records. A summary has no records, and gives all of its rows.
void rows_seek(struct table_writer *writer, int64_t first_record, int64_t last_record);

// As sql_next(). The line lasts until the next.
bool rows_next(struct table_writer *writer, struct exported_line *line, bool *ok,
               struct error *error);

void rows_close(struct table_writer *writer);
