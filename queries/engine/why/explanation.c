#include "queries/engine/why/explanation.h"

#include "queries/engine/select/emptiness.h"
#include "queries/engine/select/statement.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_TRIES = 5, // Steps that are looked into.
    FEWEST_SLOTS = 5,
};

static bool say_lack(struct explanation *own, const char *what, const struct window *window,
                     struct error *error)
{
    struct selection selection = own->cells.selection;
    struct emptiness emptiness;
    char select[128];
    if (window)
        selection_limit(&selection, *window);
    snprintf(select, sizeof select, "SELECT %s FROM %s", own->cells.measure.figure->name,
             own->cells.measure.source->name);
    if (!explain_emptiness(own->cells.db, select, &selection, &emptiness, error))
        return false;
    own->outcome = NOTHING_TO_COMPARE;
    snprintf(own->lack, sizeof own->lack, "%s has no figure for %s%s%s", what,
             own->cells.measure.figure->name, *emptiness.reason ? ": " : "", emptiness.reason);
    return true;
}

// Takes the windows in `sides`, and the side of each slot.
static bool compare_windows(struct explanation *own, bool is_strict, struct error *error)
{
    struct cells *cells = &own->cells;
    const struct sides *sides = &own->sides;
    if (!sides_add_up(cells, &own->sides, error))
        return false;
    for (int side = 0; side < SIDE_COUNT; side++) {
        const bool has_both = sides->secs[BASELINE] > 0 && sides->secs[CURRENT] > 0;
        if (sides->secs[side] == 0 || cells->count == 0 ||
            (has_both && cells->shape == SHAPE_RATIO && sides->total.volume[side] <= 0))
            return say_lack(own, side == BASELINE ? "the baseline window" : "the current window",
                            &sides->windows[side], error);
    }
    struct course course;
    own->outcome = EXPLAINED;
    const bool ok = course_start(&course, cells) &&
                    causes_find(&course, &sides->total, is_strict, &own->causes);
    for (size_t i = 0; ok && i < own->causes.count; i++) {
        const struct cause *cause = &own->causes.at[i];
        course_fill(&course, (struct group){cells->at, cells->count}, cause->number);
        const struct step step = course_step(&course, is_strict ? NEITHER : CURRENT);
        const bool is_known =
            step.is_lasting && !cause->cancels &&
            (cells->shape == SHAPE_RATIO || step.size * change_of(&cause->sums) > 0) &&
            sides->windows[BASELINE].from < sides->windows[CURRENT].from;
        own->since[i] = is_known ? cells->slots[step.slot].start : 0;
    }
    course_free(&course);
    return ok || fail_memory(error);
}

// For each slot, the largest lasting step there: of the whole, or of one name in any dimension.
static bool find_steps(struct course *course, double *sizes)
{
    const struct cells *cells = course->cells;
    for (size_t i = 0; i <= cells->dimensions.count; i++) {
        const unsigned set = 1U << i >> 1;
        const struct group all = cells_sorted(cells, set);
        if (!all.at)
            return false;
        for (struct group rest = all, group; group_next(&rest, set, &group);) {
            course_fill(course, group, NO_CAUSE);
            const struct step step = course_step(course, NEITHER);
            if (step.is_lasting)
                sizes[step.slot] = fmax(sizes[step.slot], fabs(step.size));
        }
        free(all.at);
    }
    return true;
}

static bool try_step(struct explanation *own, const struct course *course, size_t slot,
                     struct error *error)
{
    struct cells *cells = &own->cells;
    struct window *windows = own->sides.windows;
    const struct window selected = selection_window(&cells->selection);
    own->sides = (struct sides){0};
    windows_around(course, slot, windows);
    for (struct slot *at = cells->slots; at < cells->slots + cells->slot_count; at++) {
        at->side = NEITHER;
        for (int side = 0; side < SIDE_COUNT; side++)
            at->side = at->start >= windows[side].from && at->start < windows[side].to
                           ? (enum side)side
                           : at->side;
    }
    windows[BASELINE].from =
        windows[BASELINE].from > selected.from ? windows[BASELINE].from : selected.from;
    windows[CURRENT].to = windows[CURRENT].to < selected.to ? windows[CURRENT].to : selected.to;
    if (!compare_windows(own, true, error))
        return false;
    bool lasts = false;
    for (size_t i = 0; own->outcome == EXPLAINED && i < own->causes.count; i++)
        lasts |= own->since[i] != 0;
    own->outcome = lasts ? EXPLAINED : NO_LASTING_CHANGE;
    own->causes.count = lasts ? own->causes.count : 0;
    return true;
}

static bool find_change(struct explanation *own, struct error *error)
{
    const struct cells *cells = &own->cells;
    size_t observed = 0;
    for (size_t i = 0; i < cells->slot_count; i++)
        observed += cells->slots[i].secs > 0;
    if (observed == 0 || cells->count == 0)
        return say_lack(own, "the selected time", NULL, error);
    if (observed < FEWEST_SLOTS) {
        own->outcome = NOTHING_TO_COMPARE;
        snprintf(own->lack, sizeof own->lack,
                 "the selected time is too short to find a lasting change in; give --baseline and "
                 "--current");
        return true;
    }
    own->has_own_windows = true;
    struct course course;
    double *sizes = calloc(cells->slot_count + 1, sizeof *sizes);
    bool ok =
        (course_start(&course, cells) && sizes && find_steps(&course, sizes)) || fail_memory(error);
    own->outcome = NO_LASTING_CHANGE;
    own->lacks_like_times = !course.has_like_times;
    for (int tries = 0; ok && tries < MOST_TRIES && own->outcome == NO_LASTING_CHANGE; tries++) {
        size_t best = 0;
        for (size_t i = 0; i < cells->slot_count; i++)
            best = sizes[i] > sizes[best] ? i : best;
        if (sizes[best] > 0)
            ok = try_step(own, &course, best, error);
        sizes[best] = 0;
    }
    course_free(&course);
    free(sizes);
    return ok;
}

// Weekdays go with weekdays. With no earlier day, it is the time just before.
static bool choose_baseline(struct explanation *own, struct error *error)
{
    struct window *windows = own->sides.windows;
    const struct window current = windows[CURRENT];
    const int64_t first = (current.to - current.from - 1) / DAY_US + 1;
    char select[96];
    snprintf(select, sizeof select, "SELECT covered_secs FROM %s", own->cells.timing);
    int64_t secs = 0;
    for (int i = 0; secs == 0 && i <= 14; i++) {
        const int64_t shift = i < 14 ? (first + i % 7) * DAY_US : current.to - current.from;
        if (i < 14 && (is_weekend(current.from - shift) == is_weekend(current.from)) != (i < 7))
            continue;
        struct selection systems = selection_of_systems(&own->cells.selection);
        windows[BASELINE] = (struct window){current.from - shift, current.to - shift};
        selection_limit(&systems, windows[BASELINE]);
        sqlite3_stmt *row = select_prepare(own->cells.db, "why", select, &systems, error);
        const bool ok = row ? sql_repeat(row, NO_PARAMETERS, &secs, error) : error->needs_detail;
        sqlite3_finalize(row);
        if (!ok)
            return false;
    }
    return true;
}

struct explanation *explain(sqlite3 *db, const char *measure, const struct selection *selection,
                            const struct window *windows, struct error *error)
{
    struct explanation *own = calloc(1, sizeof *own);
    if (own && windows)
        memcpy(own->sides.windows, windows, sizeof own->sides.windows);
    if ((own || fail_memory(error)) && cells_start(&own->cells, db, measure, selection, error) &&
        (!windows || windows[BASELINE].to || choose_baseline(own, error)) &&
        cells_read(&own->cells, windows ? own->sides.windows : NULL, error) &&
        (windows ? compare_windows(own, false, error) : find_change(own, error)) &&
        clues_find(&own->cells, &own->sides, &own->causes, own->clues, error))
        return own;
    explanation_free(own);
    return NULL;
}

void explanation_free(struct explanation *explanation)
{
    if (explanation)
        cells_free(&explanation->cells);
    free(explanation);
}
