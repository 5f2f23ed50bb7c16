// From a SELECT over sources, and a selection, to a statement. Reports and rules both run this way.
#pragma once

#include "parsers/records/kinds.h"
#include "queries/engine/select/selection.h"
#include "schema/sql.h"

// The first dimension that the selection filters on and that a source of the SELECT lacks.
enum dimension select_unfilterable(const char *select, const struct selection *selection);

// The traces that the SELECT's sources need, each once. Gives how many.
size_t select_traces(const char *select, const struct trace *needed[], size_t capacity);

// Whether it reads any source. These three need no database, and go by the names in the text.
bool select_names_a_source(const char *select);

// Ready to step. A filter that cannot be applied is a usage error, and so is a time of which
// only summaries are left that cannot answer. `name` is for those messages.
sqlite3_stmt *select_prepare(sqlite3 *db, const char *name, const char *select,
                             const struct selection *selection, struct error *error);

// What is known of a SELECT once it has been planned.
struct outline {
    const char *columns; // Their names, each ending in a zero.
    size_t column_count;
    bool shares_out; // Records are cut between buckets, so counts may have fractions.
    bool reads_model;
};

struct select_request;

// Gives a SELECT's final text, to be freed with sqlite3_free(); or NULL and an error.
typedef char *finisher(const struct select_request *request, const struct outline *outline,
                       struct error *error);

struct select_request {
    const char *name, *select;
    const struct selection *selection;
    bool is_for_view;
    finisher *finish; // May be NULL.
    const void *context;
};

sqlite3_stmt *select_prepare_request(sqlite3 *db, const struct select_request *request,
                                     struct error *error);

// The SELECT behind the definitions of its sources. Free it with sqlite3_free().
char *select_text(sqlite3 *db, const struct select_request *request, struct error *error);
