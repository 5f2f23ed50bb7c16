#include "queries/engine/why/split.h"

#include "parsers/base/array.h"
#include "queries/engine/select/statement.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// A queue manager in the two windows.
struct presence {
    char name[32];
    bool has_records[SIDE_COUNT];
    double secs[SIDE_COUNT], complete_pct[SIDE_COUNT];
};

struct presences {
    struct presence *at;
    size_t count, capacity;
};

static struct presence *presence_of(const struct presences *all, const char *name)
{
    for (size_t i = 0; i < all->count; i++)
        if (strcmp(all->at[i].name, name) == 0)
            return &all->at[i];
    return NULL;
}

static bool read_presences(const struct cells *cells, struct sides *sides, int side,
                           struct presences *all, struct error *error)
{
    char select[320];
    snprintf(select, sizeof select,
             "SELECT NULL, covered_secs, 0 FROM %s UNION ALL"
             " SELECT member, 0, 0 FROM selected_coverage GROUP BY member UNION ALL"
             " SELECT member, covered_secs, complete_pct FROM %s",
             cells->timing, cells->timing);
    struct selection systems = selection_of_systems(&cells->selection);
    selection_limit(&systems, sides->windows[side]);
    sqlite3_stmt *row = select_prepare(cells->db, "why", select, &systems, error);
    bool ok = row;
    while (sql_next(row, &ok, error)) {
        if (sqlite3_column_type(row, 0) == SQLITE_NULL) {
            sides->secs[side] = sqlite3_column_double(row, 1);
            continue;
        }
        struct presence *own = presence_of(all, sql_text(row, 0));
        if (!own &&
            (ok = ARRAY_RESERVE(all->at, all->capacity, all->count + 1) || fail_memory(error))) {
            *(own = &all->at[all->count++]) = (struct presence){0};
            snprintf(own->name, sizeof own->name, "%s", sql_text(row, 0));
        }
        if (own) {
            own->has_records[side] = true;
            own->secs[side] += sqlite3_column_double(row, 1);
            own->complete_pct[side] += sqlite3_column_double(row, 2);
        }
    }
    sqlite3_finalize(row);
    return ok;
}

static void add_name(char list[MEMBER_LIST_SIZE], const char *name)
{
    const size_t used = strlen(list);
    snprintf(list + used, MEMBER_LIST_SIZE - used, "%s%s", used ? ", " : "", name);
}

static bool is_untraced(const struct presence *own)
{
    return (own->has_records[BASELINE] && own->secs[BASELINE] == 0) ||
           (own->has_records[CURRENT] && own->secs[CURRENT] == 0);
}

static void name_the_missing(const struct presences *all, struct sides *sides)
{
    for (const struct presence *own = all->at; own < all->at + all->count; own++) {
        for (int side = 0; side < SIDE_COUNT; side++)
            if (own->secs[side] == 0 && own->secs[!side] > 0)
                add_name(is_untraced(own) ? sides->untraced : sides->absent[side], own->name);
    }
}

// What a queue manager's counts are divided by. One that was stopped for a time did no work then,
// but one whose trace was off went on at its own rate.
static double divisor_of(const struct presences *all, const struct presence *own, double secs,
                         int side)
{
    if (!own || own->complete_pct[side] >= 100 || own->complete_pct[side] <= 0)
        return secs;
    double longest = secs;
    for (const struct presence *at = all->at; at < all->at + all->count; at++)
        if (at->complete_pct[side] > 0)
            longest = fmax(longest, 100 * at->secs[side] / at->complete_pct[side]);
    const bool ran_throughout = 100 * own->secs[side] / (own->complete_pct[side] - 1) >= longest;
    return ran_throughout ? own->secs[side] : longest * own->complete_pct[side] / 100;
}

static void add_entries(struct cells *cells, const struct presences *all, const struct sides *sides)
{
    for (size_t i = 0; i < cells->count; i++) {
        struct cell *cell = cells->at[i];
        const struct presence *own = presence_of(all, cell_name(cells, cell, "member"));
        cell->sums = (struct sums){0};
        cell->cause = NO_CAUSE;
        for (int side = 0; side < SIDE_COUNT; side++)
            cell->weights[side] = own && is_untraced(own) ? 0
                                  : cells->shape == SHAPE_COUNT
                                      ? 1 / divisor_of(all, own, sides->secs[side], side)
                                      : 1;
        for (size_t at = cell->last_entry; at && cells->shape != SHAPE_LEVEL;
             at = cells->entries[at - 1].earlier) {
            const struct cell_entry *entry = &cells->entries[at - 1];
            const enum side side = cells->slots[entry->slot].side;
            if (side == NEITHER)
                continue;
            cell->sums.amount[side] += entry->amount * cell->weights[side];
            cell->sums.volume[side] += entry->volume * cell->weights[side];
        }
    }
}

static bool read_levels(struct cells *cells, struct sides *sides, int side, struct error *error)
{
    const char *source = cells->measure.source->name;
    sqlite3_stmt *row = cells_select(cells, source, cells->amount, sides->windows[side], error);
    bool ok = row;
    for (struct cell *cell; sql_next(row, &ok, error);)
        if ((cell = cell_of_row(cells, row)))
            cell->sums.amount[side] =
                cell->weights[side] * sqlite3_column_double(row, (int)cells->dimensions.count);
    sqlite3_finalize(row);
    struct cells whole = *cells;
    whole.dimensions.count = 0;
    row = ok ? cells_select(&whole, source, cells->amount, sides->windows[side], error) : NULL;
    ok = row;
    if (sql_next(row, &ok, error))
        sides->total.amount[side] = sqlite3_column_double(row, 0);
    sqlite3_finalize(row);
    return ok;
}

static unsigned set_of(const struct cells *cells, const char *names)
{
    unsigned set = 0;
    for (size_t i = 0; i < cells->dimensions.count; i++)
        set |= (unsigned)sql_uses(names, cells->dimensions.names[i]) << i;
    return set;
}

static struct sums sums_of(struct group group)
{
    struct sums sums = {0};
    for (size_t i = 0; i < group.count; i++)
        sums_add(&sums, &group.at[i]->sums);
    return sums;
}

// The part from volume is the change in volume at the old unit cost. Work that has no old cost of
// its own takes that of `like`, and failing that it is all volume.
static double from_volume(const struct sums *own, const struct sums *like)
{
    const double *volume = own->volume;
    if (volume[BASELINE] > 0)
        return own->before * (volume[CURRENT] / volume[BASELINE] - 1);
    if (own->before == 0 && like->volume[BASELINE] > 0)
        return volume[CURRENT] * like->amount[BASELINE] / like->volume[BASELINE];
    return own->before == 0 && volume[CURRENT] > 0 ? own->after : 0;
}

static bool split_counts(struct cells *cells)
{
    // Work may move to another member.
    unsigned set = ~set_of(cells, "member");
    struct group all = cells_sorted(cells, set);
    for (struct group rest = all, group; group_next(&rest, set, &group);) {
        const struct sums like = sums_of(group);
        for (size_t i = 0; i < group.count; i++) {
            struct sums *own = &group.at[i]->sums;
            own->from_volume = *cells->volume ? from_volume(own, &like) : change_of(own);
        }
    }
    free(all.at);
    // Commits have no queue and no messages, so they go by all their application's messages.
    set = ~set_of(cells, "queue structure");
    all = all.at ? cells_sorted(cells, set) : all;
    for (struct group rest = all, group; all.at && group_next(&rest, set, &group);) {
        struct sums *own = &group.at[0]->sums;
        struct sums lent = sums_of(group);
        lent.before = own->before;
        lent.after = own->after;
        if (set != ~0U && *cells->volume && own->volume[BASELINE] + own->volume[CURRENT] == 0 &&
            !*cell_name(cells, group.at[0], "queue"))
            own->from_volume = from_volume(&lent, &(struct sums){0});
    }
    const bool ok = all.at;
    free(all.at);
    return ok;
}

// How far a cell's amount is from what the old ratio gives its volume.
static double excess_of(const struct sums *own, const struct sums *all, int side)
{
    return own->amount[side] - own->volume[side] * all->amount[BASELINE] / all->volume[BASELINE];
}

// The cells' changes in excess add up to the ratio's change, whatever growth the old ones are
// scaled by. It is that of the time or of the whole volume, whichever leaves more cells at rest.
static void split_ratios(struct cells *cells, double time_growth)
{
    const struct sums all = sums_of((struct group){cells->at, cells->count});
    if (all.volume[BASELINE] <= 0 || all.volume[CURRENT] <= 0)
        return;
    const double growths[] = {time_growth, all.volume[CURRENT] / all.volume[BASELINE]};
    double unrest[2] = {0};
    for (size_t i = 0; i < 2 * cells->count; i++)
        unrest[i % 2] +=
            sqrt(fabs(excess_of(&cells->at[i / 2]->sums, &all, CURRENT) -
                      growths[i % 2] * excess_of(&cells->at[i / 2]->sums, &all, BASELINE)));
    const double growth = growths[unrest[1] < unrest[0]];
    for (size_t i = 0; i < cells->count; i++) {
        struct sums *own = &cells->at[i]->sums;
        const double old = excess_of(own, &all, BASELINE) / all.volume[CURRENT];
        own->before = growth * own->amount[BASELINE] / all.volume[CURRENT];
        own->after =
            own->before + excess_of(own, &all, CURRENT) / all.volume[CURRENT] - growth * old;
        if (own->volume[BASELINE] > 0)
            own->from_volume = old * (own->volume[CURRENT] / own->volume[BASELINE] - growth);
        else if (own->volume[CURRENT] > 0)
            own->from_volume = change_of(own);
    }
}

bool sides_add_up(struct cells *cells, struct sides *sides, struct error *error)
{
    struct presences all = {0};
    bool ok = read_presences(cells, sides, BASELINE, &all, error) &&
              read_presences(cells, sides, CURRENT, &all, error);
    const bool has_data = ok && sides->secs[BASELINE] > 0 && sides->secs[CURRENT] > 0;
    if (has_data) {
        name_the_missing(&all, sides);
        add_entries(cells, &all, sides);
    }
    free(all.at);
    for (int side = 0; has_data && cells->shape == SHAPE_LEVEL && side < SIDE_COUNT; side++)
        ok = ok && read_levels(cells, sides, side, error);
    if (!ok || !has_data)
        return ok;
    for (size_t i = 0; cells->shape != SHAPE_RATIO && i < cells->count; i++) {
        cells->at[i]->sums.before = cells->at[i]->sums.amount[BASELINE];
        cells->at[i]->sums.after = cells->at[i]->sums.amount[CURRENT];
    }
    if (cells->shape == SHAPE_LEVEL) {
        sides->total.before = sides->total.amount[BASELINE];
        sides->total.after = sides->total.amount[CURRENT];
        return true;
    }
    if (cells->shape == SHAPE_RATIO)
        split_ratios(cells, sides->secs[CURRENT] / sides->secs[BASELINE]);
    else
        ok = split_counts(cells) || fail_memory(error);
    struct sums *total = &sides->total;
    *total = sums_of((struct group){cells->at, cells->count});
    if (cells->shape == SHAPE_RATIO && total->volume[BASELINE] > 0 && total->volume[CURRENT] > 0) {
        total->before = total->amount[BASELINE] / total->volume[BASELINE];
        total->after = total->amount[CURRENT] / total->volume[CURRENT];
    }
    return ok;
}
