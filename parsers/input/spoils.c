#include "parsers/input/spoils.h"

#include "parsers/base/array.h"

#include <stdlib.h>
#include <string.h>

bool spoils_add(struct spoils *spoils, uint64_t from)
{
    struct spoil_list *found = &spoils->found;
    if (!ARRAY_RESERVE(found->items, found->capacity, found->count + 1))
        return false;
    found->items[found->count++] = (struct spoil){spoils->content, from};
    return true;
}

uint64_t spoils_next(struct spoils *spoils, uint64_t offset)
{
    for (; spoils->passed < spoils->known.count; spoils->passed++) {
        const struct spoil *next = &spoils->known.items[spoils->passed];
        if (next->content > spoils->content)
            break;
        if (next->content == spoils->content && next->from >= offset)
            return next->from;
    }
    return UINT64_MAX;
}

static bool are_equal(const struct spoil_list *a, const struct spoil_list *b)
{
    return a->count == b->count &&
           (a->count == 0 || memcmp(a->items, b->items, a->count * sizeof *a->items) == 0);
}

bool spoils_settle(struct spoils *depths, size_t count)
{
    bool is_same = true;
    for (struct spoils *spoils = depths; spoils < depths + count; spoils++) {
        // Once more is withheld further out, the contents at this depth are other ones.
        if (!is_same)
            spoils->found.count = 0;
        is_same = is_same && are_equal(&spoils->known, &spoils->found);
        free(spoils->known.items);
        *spoils = (struct spoils){.known = spoils->found};
    }
    return is_same;
}

void spoils_free(struct spoils *spoils)
{
    free(spoils->known.items);
    free(spoils->found.items);
}
