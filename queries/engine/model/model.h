// The model: each dimension and measure, as the files of queries/model declare it.
// docs/contributing.md gives their form.
#pragma once

#include "parsers/base/embedded.h"
#include "queries/engine/model/unit.h"
#include "queries/engine/select/source.h"
#include "queries/engine/sql/sql_file.h"

extern const struct embedded_set queries_model;

// How rows become one.
enum adding {
    ADD_KEY, // A dimension: rows that differ in it stay apart.
    ADD_SUM,
    ADD_MAX,
    ADD_MIN,
    ADD_FIRST,
    ADD_LAST,
    ADD_SAME,     // "*" if they differ.
    ADD_DISTINCT, // How many different values there are.

    // These are worked out once the rows are one.
    ADD_OBSERVED, // From the account of time.
    ADD_RATIO,
    ADD_SHARE, // Of the total over the rows that agree in the names after "within".
    ADD_FORMULA,
    ADDING_COUNT,
};

enum figure_kind {
    FIGURE_STEP,  // Only there for other figures or a report to build on.
    FIGURE_LABEL, // A name or a time.
    FIGURE_VOLUME,
    FIGURE_FAILURE,
    FIGURE_LEVEL,
    FIGURE_COST, // A time or cost per event.
    FIGURE_KIND_COUNT,
};

extern const char *const figure_kind_names[FIGURE_KIND_COUNT];
const char *adding_name(enum adding adding);

enum {
    MODEL_MAX_PARTS = 8,
    MODEL_MAX_FIGURES = 256,
};

// A dimension or a measure.
struct figure {
    const char *name, *meaning;
    enum adding adds;
    enum figure_kind kind;
    bool is_common;                   // Declared in dimensions.sql, for every source.
    const char *sql[MODEL_MAX_PARTS]; // In each part; NULL where that lacks it.
    const char *formula;              // Over other figures, for one that no part has.
    const struct sql_file *header;    // The comment above it.
};

// A SELECT over one of the selected_ sources.
struct model_part {
    struct source base;
    const char *condition; // "WHERE ...", or empty.
};

struct model_source {
    char name[48];
    struct sql_file file;
    size_t part_count, figure_count;
    struct model_part parts[MODEL_MAX_PARTS];
    struct figure *figures;
};

struct figure_set {
    bool has[MODEL_MAX_FIGURES]; // By position in the source.
};

// Fails if a file of the model is faulty. The other calls then see only a part of it.
bool model_check(struct error *error);

// Those of the files, such as work_figures; NULL past the last.
const struct model_source *model_source_at(size_t position);

// Those too, and observed_wtid and so on, which have only the account of a table's time.
const struct model_source *model_source_named(const char *name, size_t length);

// NULL if it has none of that name.
const struct figure *model_figure(const struct model_source *source, const char *name,
                                  size_t length);

// False for a common one that none of its parts has.
bool figure_is_there(const struct model_source *source, const struct figure *figure);

// One of dimensions.sql, or NULL.
const struct figure *model_common_figure(const char *name);

// The rest of the line of its comment that starts with that word, such as "limit"; or NULL.
const char *figure_attribute(const struct figure *figure, const char *word);

// Adds a figure and all that it is worked out from.
void figure_set_add(struct figure_set *set, const struct model_source *source,
                    const struct figure *figure);

// A bit for each part that the measures among these come from.
unsigned figure_set_parts(const struct figure_set *set, const struct model_source *source);
unsigned figure_parts(const struct model_source *source, const struct figure *figure);

static inline bool figure_is_measure(const struct figure *figure)
{
    return figure->adds != ADD_KEY && figure->kind >= FIGURE_VOLUME;
}

// Whether users are told of it: not a step, a label, or a dimension that only tests rows.
static inline bool figure_is_offered(const struct figure *figure)
{
    return figure_is_measure(figure) ||
           (figure->adds == ADD_KEY && strncmp(figure->name, "is_", 3) != 0 &&
            !strstr(figure->name, "period"));
}

// Whether it adds up over rows and over time.
static inline bool figure_is_count(const struct figure *figure)
{
    return (figure->kind == FIGURE_VOLUME || figure->kind == FIGURE_FAILURE) &&
           (figure->adds == ADD_SUM || figure->adds == ADD_FORMULA);
}
