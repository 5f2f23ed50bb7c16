#include "queries/engine/check/causes/neighbours.h"

#include "parsers/base/array.h"

#include <stdlib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

// Two findings are in the same place if they agree in every dimension that both name, and share a
// home: a queue manager or, if both are shared, their group. A set of dimensions is a mask.
enum {
    MASK_COUNT = 1 << (FINDING_NAME_COUNT - DIMENSION_QUEUE)
};

#define GROUP_HOME ""

struct entry {
    uint64_t key;
    const struct finding *finding;
};

// The possible neighbours of findings that name one set of dimensions.
struct index {
    struct entry *entries; // By key, then gravest first.
    size_t count, capacity;
    bool has_mask[MASK_COUNT]; // Those that an entry has in common with that set.
};

static unsigned mask_of(const struct finding *finding)
{
    unsigned mask = 0;
    for (int i = DIMENSION_QUEUE; i < FINDING_NAME_COUNT; i++)
        mask |= (unsigned)(*finding->names[i] != '\0') << (i - DIMENSION_QUEUE);
    return mask;
}

static uint64_t key_of(const struct finding *finding, unsigned mask, const char *home)
{
    const char *qsg = finding->names[DIMENSION_QSG];
    uint64_t key = XXH3_64bits_withSeed(home, strlen(home), mask);
    key = XXH3_64bits_withSeed(qsg, strlen(qsg), key);
    for (int i = DIMENSION_QUEUE; i < FINDING_NAME_COUNT; i++)
        if (mask >> (i - DIMENSION_QUEUE) & 1)
            key = XXH3_64bits_withSeed(finding->names[i], strlen(finding->names[i]), key);
    return key;
}

static bool add_entry(struct index *index, const struct finding *finding, unsigned mask,
                      const char *home)
{
    if (!ARRAY_RESERVE(index->entries, index->capacity, index->count + 1))
        return false;
    index->entries[index->count++] = (struct entry){key_of(finding, mask, home), finding};
    index->has_mask[mask] = true;
    return true;
}

static bool add_entries(struct index *index, const struct finding *finding, unsigned mask)
{
    const char *members = finding->names[DIMENSION_QMGR];
    for (char member[MEMBER_SIZE]; member_next(&members, member);)
        if (!add_entry(index, finding, mask, member))
            return false;
    return !finding_is_shared(finding) || add_entry(index, finding, mask, GROUP_HOME);
}

static int by_key_and_gravity(const void *left, const void *right)
{
    const struct entry *one = left;
    const struct entry *other = right;
    if (one->key != other->key)
        return one->key < other->key ? -1 : 1;
    return findings_compare(one->finding, other->finding);
}

static bool index_build(struct index *index, const struct findings *findings, const char *rules,
                        unsigned mask)
{
    const struct rule *rule = NULL;
    bool is_listed = false;
    for (size_t i = 0; i < findings->count; i++) {
        const struct finding *finding = &findings->items[i];
        if (finding->rule != rule)
            is_listed = rule_is_among(finding->rule, rules);
        rule = finding->rule;
        if (is_listed && finding->status != STATUS_RESOLVED &&
            !add_entries(index, finding, mask & mask_of(finding)))
            return false;
    }
    if (index->count > 0)
        qsort(index->entries, index->count, sizeof *index->entries, by_key_and_gravity);
    return true;
}

static size_t first_with_key(const struct index *index, uint64_t key)
{
    size_t low = 0;
    for (size_t high = index->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (index->entries[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// Gives `best`, which may be NULL, unless that home has a graver neighbour.
static const struct finding *gravest_at(const struct index *index,
                                        const struct neighbour_search *search,
                                        const struct finding *finding, const char *home,
                                        const struct finding *best)
{
    for (unsigned mask = 0; mask < MASK_COUNT; mask++) {
        if (!index->has_mask[mask])
            continue;
        const uint64_t key = key_of(finding, mask, home);
        for (size_t i = first_with_key(index, key);
             i < index->count && index->entries[i].key == key; i++) {
            const struct finding *other = index->entries[i].finding;
            if (best && findings_compare(best, other) <= 0)
                break;
            if (!search->accepts || search->accepts(other, finding))
                best = other;
        }
    }
    return best;
}

static const struct finding *gravest(const struct index *index,
                                     const struct neighbour_search *search,
                                     const struct finding *finding)
{
    const struct finding *best =
        finding_is_shared(finding) ? gravest_at(index, search, finding, GROUP_HOME, NULL) : NULL;
    const char *members = finding->names[DIMENSION_QMGR];
    for (char member[MEMBER_SIZE]; member_next(&members, member);)
        best = gravest_at(index, search, finding, member, best);
    return best ? best : finding;
}

#define PENDING SIZE_MAX

// Settles the finding at `first`, and the later ones that can use the same index.
static bool settle_alike(const struct findings *findings, const struct neighbour_search *search,
                         size_t first, size_t *found)
{
    const struct rule *rule = findings->items[first].rule;
    const unsigned mask = mask_of(&findings->items[first]);
    struct index index = {0};
    const bool ok = index_build(&index, findings, search->rules_for(rule), mask);
    for (size_t i = first; ok && i < findings->count; i++) {
        const struct finding *finding = &findings->items[i];
        if (found[i] == PENDING && finding->rule == rule && mask_of(finding) == mask)
            found[i] = (size_t)(gravest(&index, search, finding) - findings->items);
    }
    free(index.entries);
    return ok;
}

size_t *find_neighbours(const struct findings *findings, const struct neighbour_search *search)
{
    size_t *found = calloc(findings->count + 1, sizeof *found);
    for (size_t i = 0; found && i < findings->count; i++) {
        const struct finding *finding = &findings->items[i];
        found[i] =
            finding->status != STATUS_RESOLVED && *search->rules_for(finding->rule) ? PENDING : i;
    }
    for (size_t i = 0; found && i < findings->count; i++) {
        if (found[i] == PENDING && !settle_alike(findings, search, i, found)) {
            free(found);
            return NULL;
        }
    }
    return found;
}
