// Which source of the model answers for a measure that a user names.
#pragma once

#include "queries/engine/model/model.h"

enum {
    MAX_ASKED = 64
};

struct name_list {
    size_t count;
    const char *names[MAX_ASKED];
};

struct measure {
    const struct model_source *source;
    const struct figure *figure;
};

// Whether all that a measure is made of has that dimension.
bool measure_has_dimension(struct measure measure, const char *dimension);

// Several sources may have a measure of one name, and "api.gets" asks for that of api_figures. Of
// those that suit the dimensions and the filters, it takes one that has records, and then the one
// with most of the other measures. If none suits, that is a usage error which says why.
bool measure_choose(sqlite3 *db, const char *name, const struct name_list *measures,
                    const struct name_list *dimensions, const struct selection *selection,
                    struct measure *chosen, struct error *error);

// "accounting class 3, statistics class 5"
struct measure_traces {
    char text[128];
};
struct measure_traces measure_traces(struct measure measure);
