// The cells that the calendar and the file of limits have in common.
#pragma once

#include "parsers/base/error.h"

#include <stddef.h>

// One of a column's fixed words.
struct choice {
    const char *name;
    const char *synonyms; // Separated by "|", in lower case. Only letters count.
};

// `what` is the column's heading.
bool cell_choice(const char *cell, const char *what, const struct choice *choices, size_t count,
                 size_t *chosen, struct error *error);

// A name of MQ's, of up to `longest` characters, or a pattern for some. An empty cell is any name.
// Gives it in the form of GLOB, to be freed with sqlite3_free(), or NULL on failure.
char *cell_glob(const char *cell, const char *what, size_t longest, struct error *error);

static inline char *cell_qmgr_glob(const char *cell, struct error *error)
{
    return cell_glob(cell, "queue manager", 4, error);
}
