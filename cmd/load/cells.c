#include "cmd/load/cells.h"

#include "cmd/cli/csv_file.h"
#include "queries/engine/select/pattern.h"
#include "schema/sql.h"

#include <ctype.h>

bool cell_choice(const char *cell, const char *what, const struct choice *choices, size_t count,
                 size_t *chosen, struct error *error)
{
    for (*chosen = 0; *chosen < count; ++*chosen)
        if (csv_is_one_of(cell, choices[*chosen].synonyms))
            return true;
    sqlite3_str *names = sqlite3_str_new(NULL);
    for (size_t i = 0; i < count; i++)
        sqlite3_str_appendf(names, "%s%s", i ? ", " : "", choices[i].name);
    if (*cell)
        error_set(error, "'%s' is not a %s that smfq knows", cell, what);
    else
        error_set(error, "it has no %s", what);
    error_hint(error, "these work: %s", text_of(names));
    text_free(names);
    return false;
}

char *cell_glob(const char *cell, const char *what, size_t longest, struct error *error)
{
    size_t length = 0;
    const char *at = cell;
    for (; isalnum((unsigned char)*at) || (*at && strchr("$#@._/%-*", *at)); at++)
        length += *at != '*';
    if (*at || length > longest || strlen(cell) > 2 * longest + 1) {
        error_set(error, "'%s' is not the name of a %s", cell, what);
        error_hint(error, "give each name a row of its own, or cover several with *");
        return NULL;
    }
    char *glob = pattern_glob(cell[strspn(cell, "*")] ? cell : "*");
    return glob || fail_memory(error) ? glob : NULL;
}
