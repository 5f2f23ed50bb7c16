#include "queries/engine/why/course.h"

#include <math.h>
#include <stdlib.h>

#define NO_PAIR SIZE_MAX

enum {
    FEWEST_STEPS = 4,   // To tell noise from.
    LONG_RUN = 6,       // Of slots with work or without, which chance seldom gives.
    PHASES_IN_DAY = 96, // Of the shortest slots.
    LONGEST_SHIFT = 28, // Days between the windows around a step.
};

bool is_weekend(int64_t moment)
{
    return (moment / DAY_US + 3) % 7 >= 5;
}

static size_t time_of_day(const struct cells *cells, size_t slot)
{
    return (size_t)(cells->slots[slot].start % DAY_US / cells->slot_length);
}

// A slot that was observed for only a short time says little.
static bool is_observed(const struct cells *cells, size_t slot)
{
    return cells->slots[slot].secs > 0 &&
           (cells->slot_length < DAY_US || slot + 1 < cells->slot_count ||
            cells->slots[slot].secs >= 0.75 * cells->slots[slot - (slot > 0)].secs);
}

static void find_pairs(struct course *course)
{
    const struct cells *cells = course->cells;
    size_t first = 0;
    size_t count = 0;
    for (size_t i = 0; i < cells->slot_count; i++)
        if (cells->slots[i].side == BASELINE && count++ == 0)
            first = i;
    const int64_t length = (int64_t)count * cells->slot_length;
    const int64_t unit = length >= 7 * DAY_US ? 7 * DAY_US : DAY_US;
    const int64_t cycle = length > unit ? length / unit * unit : unit;
    for (size_t i = 0; i < cells->slot_count; i++) {
        const int64_t since = cells->slots[i].start - cells->slots[first].start;
        const size_t place = (size_t)((since % cycle + cycle) % cycle / cells->slot_length);
        const bool has_pair = cells->slots[i].side == CURRENT && place < count &&
                              cells->slots[i].secs > 0 && cells->slots[first + place].secs > 0;
        course->pair[i] = has_pair ? first + place : NO_PAIR;
    }
}

bool course_start(struct course *course, const struct cells *cells)
{
    const size_t count = cells->slot_count + 1;
    *course = (struct course){cells, calloc(3 * count, sizeof(double)),
                              .pair = calloc(count, sizeof(size_t))};
    if (!course->amount || !course->pair)
        return false;
    course->volume = course->amount + count;
    course->unit_cost = course->volume + count;
    find_pairs(course);
    bool is_seen[PHASES_IN_DAY] = {0};
    size_t repeats = 0;
    size_t firsts = 0;
    for (size_t i = 0; i < cells->slot_count; i++) {
        if (!is_observed(cells, i))
            continue;
        *(is_seen[time_of_day(cells, i)] ? &repeats : &firsts) += 1;
        is_seen[time_of_day(cells, i)] = true;
    }
    course->has_like_times = repeats > 0 && 8 * repeats >= firsts;
    return true;
}

void course_free(struct course *course)
{
    free(course->amount);
    free(course->pair);
}

void course_fill(struct course *course, struct group group, int cause)
{
    const struct cells *cells = course->cells;
    memset(course->amount, 0, 2 * (cells->slot_count + 1) * sizeof(double));
    for (size_t i = 0; i < group.count; i++) {
        for (size_t at = group.at[i]->cause == cause ? group.at[i]->last_entry : 0; at;
             at = cells->entries[at - 1].earlier) {
            const struct cell_entry *entry = &cells->entries[at - 1];
            double *amount = &course->amount[entry->slot];
            *amount = cells->shape == SHAPE_LEVEL ? fmax(*amount, entry->amount)
                                                  : *amount + entry->amount;
            course->volume[entry->slot] += entry->volume;
        }
    }
    for (size_t i = 0; i < cells->slot_count; i++) {
        course->unit_cost[i] = course->volume[i] > 0 ? course->amount[i] / course->volume[i] : 0;
        if (cells->shape != SHAPE_LEVEL)
            course->amount[i] =
                cells->slots[i].secs > 0 ? course->amount[i] / cells->slots[i].secs : 0;
    }
}

// The logarithm of a slot's value, or of its ratio to its pair. NAN if there is none.
static double log_at(const struct course *course, const double *values, size_t slot, bool is_paired)
{
    const double other = !is_paired                      ? 1
                         : course->pair[slot] == NO_PAIR ? 0
                                                         : values[course->pair[slot]];
    return values[slot] > 0 && other > 0 ? log(values[slot] / other) : NAN;
}

// How much a slot differs from the next, as a deviation of the logarithm. Jumps are left out, such
// as the start of a shift.
static double jitter(const struct course *course, const double *values, bool only_in_windows,
                     bool is_paired)
{
    const struct slot *slots = course->cells->slots;
    double mean = INFINITY;
    size_t count = 0;
    for (int pass = 0; pass < 3 && mean > 0; pass++) {
        double sum = 0;
        double last = NAN;
        size_t last_slot = 0;
        count = 0;
        for (size_t i = 0; i < course->cells->slot_count; i++) {
            const double own = only_in_windows && slots[i].side == NEITHER
                                   ? NAN
                                   : log_at(course, values, i, is_paired);
            if (isnan(own))
                continue;
            if (fabs(own - last) <= 3.5 * mean && slots[i].side == slots[last_slot].side) {
                sum += fabs(own - last);
                count++;
            }
            last = own;
            last_slot = i;
        }
        if (pass == 0 && count < FEWEST_STEPS)
            return NAN;
        mean = sum / (double)count;
    }
    // Few steps may be small by chance.
    return mean / (is_paired ? 1.6 : 1.13) * (1 + 3.0 / (double)count);
}

// Work that comes at other times in each window, rather than only in one of them, is noise too.
static double flicker(const struct course *course, double mean)
{
    double lone[SIDE_COUNT] = {0};
    for (size_t i = 0; i < course->cells->slot_count; i++) {
        const double old = course->pair[i] == NO_PAIR ? NAN : course->amount[course->pair[i]];
        lone[CURRENT] += old == 0 ? pow(course->amount[i] / mean, 2) : 0;
        lone[BASELINE] += course->amount[i] == 0 && old > 0 ? pow(old / mean, 2) : 0;
    }
    return 3 * fmin(lone[BASELINE], lone[CURRENT]);
}

struct noise course_noise(const struct course *course)
{
    double sums[SIDE_COUNT + 1] = {0};
    double squares[SIDE_COUNT + 1] = {0};
    for (size_t i = 0; i < course->cells->slot_count; i++) {
        sums[course->cells->slots[i].side] += course->amount[i];
        squares[course->cells->slots[i].side] += course->amount[i] * course->amount[i];
    }
    double spread = 0; // 1/n for n like slots.
    for (int side = 0; side < SIDE_COUNT; side++)
        if (sums[side] != 0)
            spread += course->cells->shape == SHAPE_LEVEL ? 1 : squares[side] / pow(sums[side], 2);
    if (spread == 0)
        return (struct noise){NAN, NAN};
    double variances[2];
    for (int i = 0; i < 2; i++) {
        const double *values = i ? course->unit_cost : course->amount;
        variances[i] =
            spread *
            pow(fmin(jitter(course, values, true, false), jitter(course, values, true, true)), 2);
    }
    const double lone = flicker(course, (sums[BASELINE] + sums[CURRENT]) / 2);
    return (struct noise){lone > 0 ? fmax(variances[0], 0) + lone : variances[0], variances[1]};
}

bool course_is_regular(const struct course *course)
{
    const struct slot *slots = course->cells->slots;
    int busy[SIDE_COUNT + 1] = {0};
    int observed[SIDE_COUNT + 1] = {0};
    int both = 0;
    int lone = 0;
    int run = 0; // Of slots in which only one window has work, and always the same one.
    int longest = 0;
    for (size_t i = 0; i < course->cells->slot_count; i++) {
        observed[slots[i].side] += slots[i].secs > 0;
        busy[slots[i].side] += course->amount[i] != 0;
        if (course->pair[i] == NO_PAIR)
            continue;
        const bool had_work = course->amount[course->pair[i]] != 0;
        const int gain = (course->amount[i] != 0) - had_work;
        both += had_work && !gain;
        lone += gain != 0;
        run = gain * run > 0 ? run + gain : gain;
        longest = abs(run) > longest ? abs(run) : longest;
    }
    for (int side = 0; side < SIDE_COUNT; side++)
        if (busy[side] == observed[side] &&
            (busy[!side] == observed[!side] || (busy[!side] == 0 && busy[side] >= LONG_RUN)))
            return true;
    return (both > 1 && 6 * lone <= both) || (longest >= LONG_RUN && longest >= 0.9 * lone);
}

// The slots of one time of day, on weekdays or at weekends, before and after a step.
struct phase {
    double sums[SIDE_COUNT], counts[SIDE_COUNT];
};

struct stepping {
    const struct course *course;
    const double *values;
    struct phase phases[2 * PHASES_IN_DAY]; // A weekday's, then its weekend's.
};

static bool counts_for(const struct stepping *stepping, size_t slot, enum side side)
{
    const struct cells *cells = stepping->course->cells;
    return is_observed(cells, slot) && (side == NEITHER || cells->slots[slot].side != NEITHER) &&
           (cells->shape != SHAPE_RATIO || stepping->course->volume[slot] > 0);
}

static size_t phase_of(const struct stepping *stepping, size_t slot)
{
    const struct cells *cells = stepping->course->cells;
    return stepping->course->has_like_times
               ? 2 * time_of_day(cells, slot) + is_weekend(cells->slots[slot].start)
               : 0;
}

// What a value after the step is held against. With only the other kind of day to go by, a weekend
// is expected to be no busier than a weekday. NAN if that says nothing.
static double expected(const struct stepping *stepping, size_t phase, double value)
{
    const struct phase *own = &stepping->phases[phase];
    const struct phase *other = &stepping->phases[phase ^ 1];
    if (own->counts[BASELINE] > 0)
        return own->sums[BASELINE] / own->counts[BASELINE];
    const double usual =
        other->counts[BASELINE] > 0 ? other->sums[BASELINE] / other->counts[BASELINE] : NAN;
    return (phase % 2 ? value > usual : value < usual) ? usual : NAN;
}

static double relative(double before, double after)
{
    return (after - before) / (fabs(after) + fabs(before));
}

// Adds a time of day's part of the evidence and of its weight, or takes them out.
static void weigh(const struct stepping *stepping, size_t phase, double sign, double totals[2])
{
    for (size_t i = phase & ~(size_t)1; i <= (phase | 1); i++) {
        const struct phase *own = &stepping->phases[i];
        const double mean =
            own->counts[CURRENT] > 0 ? own->sums[CURRENT] / own->counts[CURRENT] : NAN;
        const double old = expected(stepping, i, mean);
        const double weight =
            1 / (1 / fmax(own->counts[BASELINE], 1) + 1 / fmax(own->counts[CURRENT], 1));
        if (fabs(mean) + fabs(old) > 1e-9) {
            totals[0] += sign * weight * relative(old, mean);
            totals[1] += sign * weight;
        }
    }
}

static void move_slot(struct stepping *stepping, size_t slot, enum side to, double totals[2])
{
    const size_t at = phase_of(stepping, slot);
    struct phase *phase = &stepping->phases[at];
    weigh(stepping, at, -1, totals);
    phase->sums[to] += stepping->values[slot];
    phase->counts[to]++;
    phase->sums[!to] -= stepping->values[slot];
    phase->counts[!to]--;
    weigh(stepping, at, 1, totals);
}

// The phases are as they stand at the step.
static void judge_step(const struct stepping *stepping, enum side side, const double totals[2],
                       struct step *step)
{
    const struct course *course = stepping->course;
    const double typical = totals[0] / totals[1];
    const struct phase *after = &stepping->phases[0];
    double shown = 0;
    double judged = 0;
    for (size_t i = step->slot; i < course->cells->slot_count; i++) {
        const double value = stepping->values[i];
        const double old =
            counts_for(stepping, i, side) ? expected(stepping, phase_of(stepping, i), value) : NAN;
        if (!(fabs(value) + fabs(old) > 1e-9))
            continue;
        // With no other day to go by, only a clean step can be told from the daily cycle.
        const bool shows =
            course->has_like_times
                ? relative(old, value) / typical > 0.3
                : (value - old) / (after->sums[CURRENT] / after->counts[CURRENT] - old) > 0.6 ||
                      fabs(relative(old, value)) > 0.95;
        step->slot = shown == 0 ? i : step->slot;
        shown += shows;
        judged += shown > 0;
        step->size += (value - old) * (course->cells->shape == SHAPE_RATIO ? course->volume[i] : 1);
    }
    const double noise = fmax(jitter(course, stepping->values, false, false), 0);
    step->is_lasting = judged >= (course->cells->slot_length < DAY_US ? 3 : 2) &&
                       shown >= (course->has_like_times ? 0.75 : 0.85) * judged &&
                       fabs(typical) > 0.04 &&
                       (fabs(typical) > 0.5 || 2 * fabs(typical) * sqrt(totals[1]) > 3 * noise);
}

struct step course_step(const struct course *course, enum side side)
{
    const struct cells *cells = course->cells;
    struct stepping stepping = {
        course, cells->shape == SHAPE_RATIO ? course->unit_cost : course->amount, {{{0}, {0}}}};
    for (size_t i = 0; i < cells->slot_count; i++) {
        if (!counts_for(&stepping, i, side))
            continue;
        stepping.phases[phase_of(&stepping, i)].sums[CURRENT] += stepping.values[i];
        stepping.phases[phase_of(&stepping, i)].counts[CURRENT]++;
    }
    struct step step = {0};
    double totals[2] = {0};
    double best = 0;
    for (size_t i = 0, before = 0; i < cells->slot_count; i++) {
        if (!counts_for(&stepping, i, side))
            continue;
        const double evidence = totals[1] > 0.1 ? totals[0] * totals[0] / totals[1] : 0;
        // Of equal steps the latest is taken, since only it has evidence right after it.
        if ((side == NEITHER || cells->slots[i].side == side) &&
            before >= (side == NEITHER ? 2U : 1U) && evidence > 1e-9 &&
            evidence >= best * (1 - 1e-9)) {
            best = evidence;
            step.slot = i;
        }
        move_slot(&stepping, i, BASELINE, totals);
        before++;
    }
    for (size_t i = cells->slot_count; best > 0 && i-- > step.slot;)
        if (counts_for(&stepping, i, side))
            move_slot(&stepping, i, CURRENT, totals);
    if (best > 0)
        judge_step(&stepping, side, totals, &step);
    return step;
}

void windows_around(const struct course *course, size_t slot, struct window windows[SIDE_COUNT])
{
    const struct cells *cells = course->cells;
    const struct slot *slots = cells->slots;
    const size_t day = (size_t)(DAY_US / cells->slot_length);
    windows[BASELINE] = (struct window){slots[0].start, slots[slot].start};
    windows[CURRENT] =
        (struct window){slots[slot].start, slots[cells->slot_count - 1].start + cells->slot_length};
    double best = 0;
    for (size_t days = 1; course->has_like_times && days <= LONGEST_SHIFT; days++) {
        const size_t shift = days * day;
        struct window own = {0};
        double like = 0;
        double unlike = 0;
        for (size_t i = slot > shift ? slot : shift; i < slot + shift && i < cells->slot_count;
             i++) {
            if (!is_observed(cells, i) || !is_observed(cells, i - shift))
                continue;
            own = (struct window){own.from ? own.from : slots[i].start,
                                  slots[i].start + cells->slot_length};
            *(is_weekend(slots[i].start) == is_weekend(slots[i - shift].start) ? &like : &unlike) +=
                1;
        }
        const double score =
            unlike > 0 ? (like + 0.01) / (like + unlike) : like * (days % 7 ? 1 : 1.5);
        if (!own.from || score <= best)
            continue;
        best = score;
        windows[CURRENT] = own;
        windows[BASELINE] =
            (struct window){own.from - (int64_t)days * DAY_US, own.to - (int64_t)days * DAY_US};
    }
}
