// A place where a statement reads a source of the model. There the source has a row for each
// combination of the dimensions that are read, with the measures added up.
#pragma once

#include "queries/engine/model/model.h"

enum {
    MAX_MENTIONS = 64
};

struct mention {
    const struct model_source *source;
    char name[64]; // The source's own the first time, and then numbered.
    struct figure_set read;

    // From mention_settle().
    struct figure_set needed;
    unsigned parts;       // A bit for each that is read.
    bool is_empty;        // A filter leaves out every part.
    bool has_own_periods; // In a total, each row's period is the start of its own records.
    bool has_idle_rows;   // Time that was observed gives a row even if there is no record.

    // From remember_parts().
    char *remembered[MODEL_MAX_PARTS]; // A SELECT of the part's rows, grouped already; or NULL.
    bool is_read_once;
};

struct mentions {
    size_t count;
    struct mention at[MAX_MENTIONS];
};

// Gives the SELECT with a name of its own for each mention; free it with sqlite3_free().
char *mentions_find(const char *select, struct mentions *mentions, struct error *error);

// Works out what has to be read for the figures in `read`.
void mention_settle(struct mention *mention, const char *select, const struct selection *selection);

static inline bool mention_needs(const struct mention *mention, const char *name)
{
    const struct figure *figure = model_figure(mention->source, name, strlen(name));
    return figure && mention->needed.has[figure - mention->source->figures];
}

// The figures that some SQL names, other than as an alias. It needs no database.
struct figure_set figures_named(const char *sql, const struct model_source *source);

// As sql_names(), with the names of the sources that the model reads for those figures.
char *names_with_bases(const char *sql);

// Steps through the model's sources that some SQL names. Start with *rest at the SQL.
const struct model_source *next_model_source(const char **rest);
