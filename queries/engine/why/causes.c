#include "queries/engine/why/causes.h"

#include <math.h>
#include <stdlib.h>

#define LEAST_SHARE 0.003   // Of the largest cause.
#define LEAST_OF_TOTAL 2e-5 // Of the measure's whole level.

#define MOST_DISSENT 0.2 // The weight of a group's cells that did not change with it.
#define MOST_MISFIT 0.3  // The share of its change that a common factor does not give.
#define MOST_OF_A_CAUSE 0.6

enum {
    FEWEST_PEERS = 20, // To tell from how cells differ what is usual from window to window.
};

struct search {
    const struct cells *cells;
    struct course *course;
    struct group sorted[1 << MOST_DIMENSIONS]; // For each set of dimensions that is tried.
    struct noise usual;                        // For a course that is too short to tell.
    struct noise drift;    // What a cell varies by between windows, beyond its own noise.
    double cells_per_name; // Which drift together.
    double slots;          // That the windows have.
    double level, least_change, least_if_irregular, least_deviations;
    bool by_unit_cost; // The part from volume then counts as expected.
};

static double expected_of(const struct search *search, const struct sums *sums)
{
    return sums->before + (search->by_unit_cost ? sums->from_volume : 0);
}

static double mass_of(const struct search *search, const struct sums *sums)
{
    return fabs(expected_of(search, sums)) + fabs(sums->after);
}

static double moved_by(const struct search *search, const struct sums *sums)
{
    return sums->after - expected_of(search, sums);
}

// From -1 for what has gone to 1 for what is new. A small one is half the logarithm of the ratio.
static double relative_of(const struct search *search, const struct sums *sums)
{
    return mass_of(search, sums) > 0 ? moved_by(search, sums) / mass_of(search, sums) : 0;
}

static double log_ratio_of(const struct search *search, const struct sums *sums)
{
    return 2 * atanh(0.9999 * relative_of(search, sums));
}

static double *variance_in(const struct search *search, struct noise *noise)
{
    return search->by_unit_cost ? &noise->of_unit_cost : &noise->of_amount;
}

// A short course says little of its own noise, so it is taken to have much of the usual.
static double variance_of(struct search *search, struct noise noise, double concentration)
{
    const double own = *variance_in(search, &noise);
    const double usual = concentration * *variance_in(search, &search->usual);
    const double doubt = fmin(1, 20 / search->slots);
    const double blend = doubt * usual + (1 - doubt) * (isnan(own) ? usual : own);
    return fmax(blend, own > 8 * usual ? own : own / 2.5) +
           concentration * *variance_in(search, &search->drift);
}

static int by_size(const void *left, const void *right)
{
    return (*(const double *)left > *(const double *)right) -
           (*(const double *)left < *(const double *)right);
}

// Most cells have not changed, so the densest third of their ratios shows what chance does.
static void measure_drift(struct search *search, double *values)
{
    const struct cells *cells = search->cells;
    size_t count = 0;
    for (size_t i = 0; i < cells->count; i++)
        if (!isnan(values[count] = *variance_in(search, &cells->at[i]->noise)))
            count++;
    qsort(values, count, sizeof *values, by_size);
    const double usual = *variance_in(search, &search->usual) = count ? values[count / 2] : 0;
    count = 0;
    for (size_t i = 0; i < cells->count; i++)
        if (cells->at[i]->sums.before > 0 && cells->at[i]->sums.after > 0)
            values[count++] = log_ratio_of(search, &cells->at[i]->sums);
    qsort(values, count, sizeof *values, by_size);
    double width = count < FEWEST_PEERS ? 0 : INFINITY;
    for (size_t i = 0; i + count / 3 < count; i++)
        width = fmin(width, values[i + count / 3] - values[i]);
    const double deviation = width / 0.86 * (1 + 2 / sqrt((double)count + 1));
    *variance_in(search, &search->drift) = fmax(0, deviation * deviation - usual);
}

static struct sums sums_of(struct group group, int cause)
{
    struct sums sums = {0};
    for (size_t i = 0; i < group.count; i++)
        if (group.at[i]->cause == cause)
            sums_add(&sums, &group.at[i]->sums);
    return sums;
}

// From 0 to 1. Cells weigh by the root of their old size, so that neither one large cell nor many
// idle ones decide.
static double likeness(struct search *search, struct group group, const struct sums *sums)
{
    const double relative = relative_of(search, sums);
    double weights[2] = {0};
    double misfit = 0;
    for (size_t i = 0; i < group.count; i++) {
        const struct sums *own = &group.at[i]->sums;
        const double mass = mass_of(search, own);
        if (group.at[i]->cause != NO_CAUSE || mass == 0)
            continue;
        const double leeway = sqrt(variance_of(search, group.at[i]->noise, 1));
        const double moved = relative_of(search, own);
        const double size = own->before != 0
                                ? fabs(own->before)
                                : fmin(mass, search->level / (double)search->cells->count);
        weights[copysign(1, relative) * moved + leeway < fabs(relative) / 2] += sqrt(size);
        misfit += mass * fmax(0, fabs(moved - relative) - leeway);
    }
    const double dissent = weights[1] / (weights[0] + weights[1]);
    return dissent <= MOST_DISSENT && misfit <= MOST_MISFIT * fabs(moved_by(search, sums))
               ? 1 - dissent
               : 0;
}

static bool is_beyond_chance(struct search *search, struct group group, const struct sums *sums)
{
    const double change = fabs(moved_by(search, sums));
    const double ratio = fabs(log_ratio_of(search, sums));
    if (ratio > log(4) && change > 0.25 * search->level)
        return true;
    double squares = 0;
    double regular = 0;
    for (struct cell **at = group.at; at < group.at + group.count; at++) {
        if ((*at)->cause != NO_CAUSE)
            continue;
        squares += pow(mass_of(search, &(*at)->sums) / mass_of(search, sums), 2);
        regular += (*at)->is_regular ? moved_by(search, &(*at)->sums) : 0;
    }
    const double concentration = fmin(1, squares * search->cells_per_name);
    const double allowed = pow(ratio / search->least_deviations, 2);
    if ((change < search->least_if_irregular * search->level &&
         regular / moved_by(search, sums) < 0.6) ||
        concentration * *variance_in(search, &search->drift) > allowed)
        return false;
    course_fill(search->course, group, NO_CAUSE);
    return variance_of(search, course_noise(search->course), concentration) <= allowed;
}

// What has no name is no group, apart from the calls that have no queue.
static bool has_names(const struct cells *cells, const struct cell *cell, unsigned set)
{
    for (size_t i = 0; i < cells->dimensions.count && cells->shape != SHAPE_LEVEL; i++)
        if (set >> i & 1 && !*cell->names[i] && (int)i != cells_dimension(cells, "queue"))
            return false;
    return true;
}

struct candidate {
    struct group group;
    unsigned set;
    double score;
};

// Of groups that explain as much, the one with the fewest and most telling names is taken.
static struct candidate best_group(struct search *search, double least)
{
    struct candidate best = {.score = fmax(least, LEAST_OF_TOTAL * search->level)};
    for (unsigned set = 0; set < COUNT_OF(search->sorted); set++) {
        const double handicap = set ? 1 - 0.002 * __builtin_popcount(set) - 1e-6 * set : 0.98;
        for (struct group rest = search->sorted[set], group;
             rest.at && group_next(&rest, set, &group);) {
            const struct sums sums = sums_of(group, NO_CAUSE);
            double score = handicap * fabs(moved_by(search, &sums));
            if (score <= best.score || fabs(log_ratio_of(search, &sums)) < search->least_change ||
                !has_names(search->cells, group.at[0], set))
                continue;
            score *= likeness(search, group, &sums);
            if (score > best.score && is_beyond_chance(search, group, &sums))
                best = (struct candidate){group, set, score};
        }
    }
    return best;
}

const struct cause_name *cause_part(const struct cause *cause, int dimension)
{
    for (const struct cause_name *part = cause->parts; part < cause->parts + cause->part_count;
         part++)
        if (part->dimension == dimension && part->role != PART_IS_AMONG)
            return part;
    return NULL;
}

static bool is_within(const struct cell *cell, const struct cause *cause)
{
    for (const struct cause_name *part = cause->parts; part < cause->parts + cause->part_count;
         part++)
        if (part->role == PART_NARROWS && strcmp(cell->names[part->dimension], part->name) != 0)
            return false;
    return cell->cause == cause->number;
}

// The three names in a dimension that have most of what is left of a cause. Gives how many it has.
static size_t rank_names(const struct search *search, const struct cause *cause, int dimension,
                         struct cause_name top[3])
{
    const double whole = moved_by(search, &cause->sums);
    const unsigned set = 1U << dimension;
    size_t count = 0;
    for (struct group rest = search->sorted[set], group; group_next(&rest, set, &group);) {
        struct cause_name part = {
            dimension, group.at[0]->names[dimension], PART_IS_AMONG, {{0}, {0}, 0, 0, 0}};
        for (size_t i = 0; i < group.count; i++)
            if (is_within(group.at[i], cause))
                sums_add(&part.sums, &group.at[i]->sums);
        count += mass_of(search, &part.sums) > 0;
        for (int i = 0; i < 3 && *part.name; i++) {
            if (moved_by(search, &part.sums) / whole <= moved_by(search, &top[i].sums) / whole)
                continue;
            const struct cause_name displaced = top[i];
            top[i] = part;
            part = displaced.name ? displaced : (struct cause_name){.name = ""};
        }
    }
    return count;
}

// The addresses of one channel are not listed one by one.
static void narrow(const struct search *search, struct cause *cause)
{
    const struct cells *cells = search->cells;
    const int application = cells_dimension(cells, "application");
    const int channel = cells_dimension(cells, "channel");
    const double whole = moved_by(search, &cause->sums);
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < (int)cells->dimensions.count; i++) {
            struct cause_name top[3] = {0};
            if (cause_part(cause, i) || (i == channel && cause_part(cause, application)) ||
                (pass == 1 && (i == application ? cause_part(cause, channel) != NULL
                                                : i != cells_dimension(cells, "queue"))))
                continue;
            const size_t count = rank_names(search, cause, i, top);
            const bool leads = moved_by(search, &top[0].sums) / whole >= MOST_OF_A_CAUSE;
            const bool is_whole =
                mass_of(search, &top[0].sums) >= (1 - 1e-9) * mass_of(search, &cause->sums);
            const bool is_place =
                !sql_uses("application queue channel", cells->dimensions.names[i]);
            if (pass == 0 && leads && (is_whole || count > 1 || !is_place)) {
                top[0].role = is_whole ? PART_IS_WHOLE : PART_NARROWS;
                cause->parts[cause->part_count++] = top[0];
            }
            for (int at = 0; pass == 1 && at < 3 && cause->part_count < MOST_PARTS; at++)
                if (moved_by(search, &top[at].sums) / whole >= 0.2)
                    cause->parts[cause->part_count++] = top[at];
        }
    }
}

static void take(const struct search *search, struct candidate best, struct causes *causes)
{
    struct cause *cause = &causes->at[causes->count];
    *cause = (struct cause){(int)causes->count++, sums_of(best.group, NO_CAUSE), .is_rest = false};
    for (size_t i = 0; i < best.group.count; i++) {
        struct cell *cell = best.group.at[i];
        cause->is_rest |= cell->cause != NO_CAUSE;
        cell->cause = cell->cause == NO_CAUSE ? cause->number : cell->cause;
    }
    const double change = change_of(&cause->sums);
    cause->cancels = fabs(change) < 0.5 * fmin(fabs(cause->sums.from_volume),
                                               fabs(change - cause->sums.from_volume));
    for (int i = 0; i < MOST_DIMENSIONS; i++)
        if (best.set >> i & 1 &&
            (*best.group.at[0]->names[i] || search->cells->shape != SHAPE_LEVEL))
            cause->parts[cause->part_count++] =
                (struct cause_name){i, best.group.at[0]->names[i], PART_DEFINES, cause->sums};
    if (search->cells->shape != SHAPE_LEVEL)
        narrow(search, cause);
}

// A level has only its cells. Otherwise a set has three dimensions at most, and none that another
// of them implies.
static bool is_tried(const struct cells *cells, unsigned set)
{
    static const char *const implied[][2] = {
        {"application", "channel"}, {"queue", "structure"}, {"member", "qsg"}};
    if (cells->shape == SHAPE_LEVEL)
        return set == (1U << cells->dimensions.count) - 1;
    for (size_t i = 0; i < COUNT_OF(implied); i++) {
        const int one = cells_dimension(cells, implied[i][0]);
        const int other = cells_dimension(cells, implied[i][1]);
        if (one >= 0 && other >= 0 && set >> one & set >> other & 1)
            return false;
    }
    return __builtin_popcount(set) <= 3;
}

static bool sort_cells(struct search *search)
{
    const struct cells *cells = search->cells;
    double most_names = 1;
    for (unsigned set = 0; set < 1U << cells->dimensions.count; set++) {
        if (!is_tried(cells, set))
            continue;
        search->sorted[set] = cells_sorted(cells, set);
        if (!search->sorted[set].at)
            return false;
        double names = 0;
        for (struct group rest = search->sorted[set], group; group_next(&rest, set, &group);)
            names += __builtin_popcount(set) == 1 || cells->shape == SHAPE_LEVEL;
        most_names = fmax(most_names, names);
    }
    search->cells_per_name = (double)cells->count / most_names;
    return true;
}

static int by_change(const void *left, const void *right)
{
    const struct cause *one = left;
    const struct cause *other = right;
    const int order =
        by_size(&(double){fabs(change_of(&other->sums))}, &(double){fabs(change_of(&one->sums))});
    return order ? order : one->number - other->number;
}

bool causes_find(struct course *course, const struct sums *total, bool is_strict,
                 struct causes *causes)
{
    const struct cells *cells = course->cells;
    // Among more cells, chance alone gives larger extremes.
    struct search search = {
        .cells = cells,
        .course = course,
        .level = fmax(fabs(total->before), fabs(total->after)),
        .least_change = is_strict ? 0.09 : 0.045,
        .least_if_irregular = is_strict ? 0.1 : 0.02,
        .least_deviations = sqrt(2 * log((double)cells->count + 1)) + (is_strict ? 1.5 : 1.1),
    };
    for (size_t i = 0; i < cells->slot_count; i++)
        search.slots += cells->slots[i].side != NEITHER && cells->slots[i].secs > 0;
    double *values = calloc(cells->count + 1, sizeof *values);
    const bool ok = values && sort_cells(&search);
    for (size_t i = 0; ok && i < cells->count; i++) {
        course_fill(course, (struct group){&cells->at[i], 1}, NO_CAUSE);
        cells->at[i]->noise = course_noise(course);
        cells->at[i]->is_regular = course_is_regular(course);
    }
    causes->count = 0;
    double largest = 0;
    for (int pass = 0; ok && pass < (*cells->volume ? 2 : 1); pass++) {
        search.by_unit_cost = pass;
        measure_drift(&search, values);
        for (struct candidate best; causes->count < MOST_CAUSES &&
                                    (best = best_group(&search, LEAST_SHARE * largest)).group.at;) {
            largest = fmax(largest, best.score);
            take(&search, best, causes);
        }
    }
    qsort(causes->at, causes->count, sizeof *causes->at, by_change);
    for (size_t i = 0; i < COUNT_OF(search.sorted); i++)
        free(search.sorted[i].at);
    free(values);
    return ok;
}
