#include "cmd/output/html/tally.h"

#include "parsers/base/array.h"

#include <math.h>
#include <stdlib.h>

static int by_hash(const void *first, const void *second)
{
    const struct tallied *one = first, *other = second;
    return (one->hash > other->hash) - (one->hash < other->hash);
}

static int worst_first(const void *first, const void *second)
{
    const struct tallied *one = first, *other = second;
    if (one->badness != other->badness)
        return one->badness > other->badness ? -1 : 1;
    return (one->position > other->position) - (one->position < other->position);
}

static void sort(struct tally *tally, int (*order)(const void *, const void *))
{
    if (tally->count > 0)
        qsort(tally->items, tally->count, sizeof *tally->items, order);
}

void tally_put_worst_first(struct tally *tally)
{
    sort(tally, worst_first);
}

void tally_finish(struct tally *tally)
{
    sort(tally, by_hash);
    size_t kept = 0;
    for (size_t i = 0; i < tally->count; i++) {
        const struct tallied item = tally->items[i];
        if (kept == 0 || tally->items[kept - 1].hash != item.hash) {
            tally->items[kept++] = item;
            continue;
        }
        struct tallied *same = &tally->items[kept - 1];
        same->badness = fmax(same->badness, item.badness);
        same->position = item.position < same->position ? item.position : same->position;
    }
    tally->count = kept;
    if (kept > tally->limit) {
        tally_put_worst_first(tally);
        tally->count = tally->limit;
        sort(tally, by_hash);
    }
    tally->sorted = tally->count;
}

struct tallied *tally_find(const struct tally *tally, uint64_t hash)
{
    const struct tallied wanted = {.hash = hash};
    return tally->sorted ? bsearch(&wanted, tally->items, tally->sorted, sizeof wanted, by_hash)
                         : NULL;
}

// One that was dropped can come back only with a worse row, so its badness is still right.
bool tally_add(struct tally *tally, uint64_t hash, double badness)
{
    struct tallied *known = tally_find(tally, hash);
    if (known) {
        known->badness = fmax(known->badness, badness);
        return true;
    }
    if (!ARRAY_RESERVE(tally->items, tally->capacity, tally->count + 1))
        return false;
    tally->items[tally->count++] =
        (struct tallied){.hash = hash, .badness = badness, .position = tally->seen++};
    if (tally->count > 2 * tally->sorted)
        tally_finish(tally);
    return true;
}

void tally_free(struct tally *tally)
{
    free(tally->items);
}
