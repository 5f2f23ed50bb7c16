// A report: one documented SQL file, built in or the user's own. docs/own-sql.md gives the
// form.
#pragma once

#include "parsers/base/embedded.h"
#include "queries/engine/model/model.h"
#include "queries/engine/select/selection.h"
#include "queries/engine/sql/sql_file.h"
#include "schema/sql.h"

// The files of queries/reports, and those of queries/views, which are installed but not listed.
extern const struct embedded_set queries_reports, queries_views;

// The directives of a header, ending with NULL.
extern const char *const report_words[];

enum report_role {
    REPORT_VALUE, // "column": a ratio, a level or a label.
    REPORT_KEY,   // "key": names what the row is about.
    REPORT_COUNT, // "count": adds up over rows and over time.
};

struct report_column {
    const char *name, *meaning;
    enum report_role role;
    bool is_minor, is_charted;
    bool grows; // With the time that is selected, as counts do.

    // For one that the model declares; else NULL.
    const struct model_source *source;
    const struct figure *figure;
    bool is_plain; // It is that figure, rather than something of the same name.
    char *own_name, *merge;
};

struct report {
    struct sql_file file;
    const char *subject;
    struct bucket by, reads;
    bool is_users;                 // Set by whoever adds it. It changes no answer.
    struct report_column *columns; // Those that the header documents.
    size_t column_count;
    // The column that ranks rows, worst first, from the "rank" directive. May be NULL.
    const char *ranked_by;
    bool lowest_is_worst;
};

// Start from {0}.
struct library {
    struct report *reports;
    size_t count, capacity;
};

// A report of the same name is replaced. Adding moves the reports that are there.
bool library_add(struct library *library, const char *name, const char *text, struct error *error);
bool library_add_set(struct library *library, const struct embedded_set *set, struct error *error);
void library_remove(struct library *library, const char *name);
void library_free(struct library *library);

// In any letter case, and with underscores for hyphens. NULL if there is none.
const struct report *library_find(const struct library *library, const char *name);

const struct report_column *report_column(const struct report *report, const char *name);

// A note may start with a directive's word too, so some count only as the whole of a line.
bool report_says(const struct report *report, const char *word, const char *text);

// Whether it can apply --per qsg.
bool report_merges_members(const struct report *report);

// Whether it can apply the selection's --per.
bool report_can_merge(const struct report *report, const struct selection *selection);

// --sort COLUMN[:asc|:desc], --top N and --columns A,B; {0} leaves the report as it is.
struct ordering {
    const char *sort;
    int64_t top;
    const char *columns;
};

// Has a table show the columns that are chosen or sorted by.
void report_show_chosen(const struct report *report, const struct ordering *ordering);

// The selection with the report's own grain filled in, and whatever else its header asks for.
struct selection report_selection(const struct report *report, const struct selection *selection);

// Ready to step. An option that the report cannot apply is a usage error.
sqlite3_stmt *report_prepare(sqlite3 *db, const struct report *report,
                             const struct selection *selection, const struct ordering *ordering,
                             struct error *error);

// The whole statement for a view of it. Free it with sqlite3_free().
char *report_view(sqlite3 *db, const struct report *report, struct error *error);
