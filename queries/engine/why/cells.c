#include "queries/engine/why/cells.h"

#include "parsers/base/array.h"
#include "queries/engine/select/extent.h"
#include "queries/engine/select/statement.h"
#include "queries/engine/sql/token.h"

#include <search.h>
#include <stdio.h>
#include <stdlib.h>

static bool adds_up(const struct model_source *source, const char *formula)
{
    for (struct token token = token_at(formula); *token.start; token = token_at(token.end)) {
        const struct figure *term = model_figure(source, token.name, (size_t)token.name_length);
        if (term && term->adds != ADD_SUM && term->adds != ADD_OBSERVED && !figure_is_count(term))
            return false;
    }
    return true;
}

static const char *divisor_of(const struct figure *ratio)
{
    return token_at(token_outside_brackets(ratio->formula, "/").end).start;
}

// What the model's first ratio of a count divides it by. Times and sizes otherwise go by messages.
static const char *volume_of(struct measure count)
{
    const struct model_source *source = count.source;
    for (const struct figure *at = source->figures; at < source->figures + source->figure_count;
         at++) {
        const struct token first = token_at(at->adds == ADD_RATIO ? at->formula : "");
        if (token_is(first, count.figure->name) && *token_at(first.end).start == '/' &&
            !sql_uses(at->formula, "covered_secs") && adds_up(source, at->formula) &&
            strcmp(count.figure->name, "messages") != 0)
            return divisor_of(at);
    }
    const struct figure *messages = model_figure(source, "messages", strlen("messages"));
    return messages && messages->adds == ADD_SUM && *unit_of(count.figure->name)->suffix
               ? "messages"
               : "";
}

static void find_shape(struct cells *cells)
{
    const struct figure *figure = cells->measure.figure;
    const bool is_ratio =
        figure->adds == ADD_RATIO && adds_up(cells->measure.source, figure->formula);
    const bool is_rate = is_ratio && strcmp(divisor_of(figure), "covered_secs") == 0;
    cells->shape = is_rate || figure_is_count(figure)                       ? SHAPE_COUNT
                   : is_ratio && !sql_uses(figure->formula, "covered_secs") ? SHAPE_RATIO
                                                                            : SHAPE_LEVEL;
    if (is_rate || cells->shape == SHAPE_RATIO)
        snprintf(cells->amount, sizeof cells->amount, "%.*s",
                 (int)(token_outside_brackets(figure->formula, "/").start - figure->formula),
                 figure->formula);
    else
        snprintf(cells->amount, sizeof cells->amount, "%s", figure->name);
    snprintf(cells->volume, sizeof cells->volume, "%s",
             cells->shape == SHAPE_RATIO ? divisor_of(figure)
             : figure_is_count(figure)   ? volume_of(cells->measure)
                                         : "");
}

static void add_dimension(struct cells *cells, const char *name)
{
    if (cells->dimensions.count < MOST_DIMENSIONS && measure_has_dimension(cells->measure, name))
        cells->dimensions.names[cells->dimensions.count++] = name;
}

// A queue's level is not that of any application, and a shared one's is not that of any member.
static void find_dimensions(struct cells *cells)
{
    static const char *const others[] = {"verb", "request", "task_type", "latch_class", "log_copy"};
    const bool has_queues = measure_has_dimension(cells->measure, "queue");
    const bool is_of_queues = has_queues && cells->shape == SHAPE_LEVEL;
    add_dimension(cells, is_of_queues ? "" : "application");
    add_dimension(cells, "queue");
    add_dimension(cells, is_of_queues ? "" : "channel");
    add_dimension(cells, "structure");
    add_dimension(cells, has_queues ? "" : "pool");
    add_dimension(cells, has_queues ? "" : "pageset");
    for (size_t i = 0; i < COUNT_OF(others); i++)
        add_dimension(cells, others[i]);
    add_dimension(cells, is_of_queues ? "owning_member" : "member");
    add_dimension(cells, "qsg");
}

bool cells_start(struct cells *cells, sqlite3 *db, const char *measure,
                 const struct selection *selection, struct error *error)
{
    *cells = (struct cells){.db = db, .selection = *selection};
    struct selection *own = &cells->selection;
    own->per_qsg = false;
    own->by = (struct bucket){GRAIN_TOTAL, 0};
    if (!measure_choose(db, measure, &(struct name_list){0}, &(struct name_list){0}, own,
                        &cells->measure, error))
        return false;
    if (cells->measure.figure->adds == ADD_SHARE || cells->measure.figure->adds == ADD_OBSERVED)
        return fail_usage(
            error, "%s describes the rows of a report, so it has no change to explain", measure);
    const unsigned parts = figure_parts(cells->measure.source, cells->measure.figure);
    const struct model_source *source = cells->measure.source;
    const struct table *table = source->parts[parts ? __builtin_ctz(parts) : 0].base.table;
    if (covering_table(table) == covering_table(source->parts[0].base.table))
        snprintf(cells->timing, sizeof cells->timing, "%s", source->name);
    else
        snprintf(cells->timing, sizeof cells->timing, "observed_%s", table->name);
    find_shape(cells);
    find_dimensions(cells);
    // A dynamic queue is new in every window, which says nothing.
    if (cells_dimension(cells, "queue") >= 0 && !selection_folds_dynamic(own) &&
        own->fold_count < MAX_PATTERNS)
        own->folds[own->fold_count++] = FOLD_DYNAMIC;
    return true;
}

// By the names in a set of dimensions, which has a bit for each.
static int cells_compare(const struct cell *one, const struct cell *other, unsigned dimensions)
{
    int order = 0;
    for (int i = 0; !order && i < MOST_DIMENSIONS && one->names[i]; i++)
        order = dimensions >> i & 1 ? strcmp(one->names[i], other->names[i]) : 0;
    return order;
}

static int by_all_names(const void *one, const void *other)
{
    return cells_compare(one, other, ~0U);
}

void cells_free(struct cells *cells)
{
    for (size_t i = 0; i < cells->count; i++) {
        tdelete(cells->at[i], &cells->tree, by_all_names);
        free(cells->at[i]);
    }
    free(cells->at);
    free(cells->entries);
    free(cells->slots);
}

int cells_dimension(const struct cells *cells, const char *name)
{
    for (size_t i = 0; i < cells->dimensions.count; i++)
        if (strcmp(cells->dimensions.names[i], name) == 0)
            return (int)i;
    return -1;
}

const char *cell_name(const struct cells *cells, const struct cell *cell, const char *dimension)
{
    const int at = cells_dimension(cells, dimension);
    return at < 0 ? "" : cell->names[at];
}

struct cell *cell_of_row(const struct cells *cells, sqlite3_stmt *row)
{
    struct cell probe = {0};
    for (size_t i = 0; i < cells->dimensions.count; i++)
        probe.names[i] = sql_text(row, (int)i);
    struct cell **found = tfind(&probe, &cells->tree, by_all_names);
    return found ? *found : NULL;
}

static struct cell *add_cell(struct cells *cells, sqlite3_stmt *row)
{
    size_t size = sizeof(struct cell);
    for (size_t i = 0; i < cells->dimensions.count; i++)
        size += strlen(sql_text(row, (int)i)) + 1;
    struct cell *cell =
        ARRAY_RESERVE(cells->at, cells->capacity, cells->count + 1) ? calloc(1, size) : NULL;
    if (!cell)
        return NULL;
    char *text = (char *)(cell + 1);
    for (size_t i = 0; i < cells->dimensions.count; i++) {
        size = strlen(sql_text(row, (int)i)) + 1;
        cell->names[i] = memcpy(text, sql_text(row, (int)i), size);
        text += size;
    }
    cell->cause = NO_CAUSE;
    cells->at[cells->count++] = cell;
    return tsearch(cell, &cells->tree, by_all_names) ? cell : NULL;
}

static sqlite3_stmt *select_by(const struct cells *cells, const char *source, const char *columns,
                               const struct selection *selection, struct error *error)
{
    sqlite3_str *sql = sqlite3_str_new(NULL);
    sqlite3_str_appendall(sql, "SELECT ");
    for (size_t i = 0; i < cells->dimensions.count; i++)
        sqlite3_str_appendf(sql, "%s, ", cells->dimensions.names[i]);
    sqlite3_str_appendf(sql, "%s FROM %s", columns, source);
    sqlite3_stmt *rows = select_prepare(cells->db, "why", text_of(sql), selection, error);
    text_free(sql);
    return rows;
}

sqlite3_stmt *cells_select(const struct cells *cells, const char *source, const char *columns,
                           struct window window, struct error *error)
{
    struct selection selection = cells->selection;
    selection_limit(&selection, window);
    return select_by(cells, source, columns, &selection, error);
}

// Slots follow each other from the first that was observed to the last.
static bool read_slots(struct cells *cells, const struct selection *selection, enum side side,
                       struct error *error)
{
    char select[128];
    snprintf(select, sizeof select,
             "SELECT strftime('%%s', period), covered_secs FROM %s ORDER BY period", cells->timing);
    const struct selection systems = selection_of_systems(selection);
    sqlite3_stmt *row = select_prepare(cells->db, "why", select, &systems, error);
    bool ok = row;
    for (int64_t next = -1; sql_next(row, &ok, error);) {
        const int64_t start = sqlite3_column_int64(row, 0) * SECOND_US;
        for (next = next < 0 ? start : next; ok && next <= start; next += cells->slot_length) {
            ok = ARRAY_RESERVE(cells->slots, cells->slot_capacity, cells->slot_count + 1) ||
                 fail_memory(error);
            if (ok)
                cells->slots[cells->slot_count++] =
                    (struct slot){next, next == start ? sqlite3_column_double(row, 1) : 0, side};
        }
    }
    sqlite3_finalize(row);
    return ok;
}

static bool read_entries(struct cells *cells, sqlite3_stmt *row, size_t first, struct error *error)
{
    const int column = (int)cells->dimensions.count;
    bool ok = true;
    while (first < cells->slot_count && sql_next(row, &ok, error)) {
        struct cell *cell = cell_of_row(cells, row);
        cell = cell ? cell : add_cell(cells, row);
        if (!cell || !ARRAY_RESERVE(cells->entries, cells->entry_capacity, cells->entry_count + 1))
            return fail_memory(error);
        const int64_t since =
            sqlite3_column_int64(row, column) * SECOND_US - cells->slots[first].start;
        const size_t slot = first + (size_t)(since > 0 ? since / cells->slot_length : 0);
        cells->entries[cells->entry_count++] = (struct cell_entry){
            (uint32_t)cell->last_entry,
            (uint32_t)(slot < cells->slot_count ? slot : cells->slot_count - 1),
            sqlite3_column_double(row, column + 1), sqlite3_column_double(row, column + 2)};
        cell->last_entry = cells->entry_count;
    }
    return ok;
}

static _Thread_local bool leaves_time_out;

static void note_time_left_out(const char *message)
{
    (void)message;
    leaves_time_out = true;
}

// The finest slots that are not too many, and that the summaries can fill.
bool cells_read(struct cells *cells, const struct window *windows, struct error *error)
{
    static const int64_t grains[][2] = {
        {15, 2 * HOUR_US}, {30, 6 * HOUR_US}, {60, 35 * DAY_US}, {1440, INT64_MAX}};
    const int count = windows ? SIDE_COUNT : 1;
    struct selection selections[SIDE_COUNT] = {cells->selection, cells->selection};
    int64_t length = 0;
    for (int side = 0; side < count; side++) {
        struct extent extent;
        if (windows)
            selection_limit(&selections[side], windows[side]);
        if (!extent_of(cells->db, &selections[side], &extent, error))
            return false;
        length = extent.length > length ? extent.length : length;
    }
    char columns[sizeof cells->amount * 2 + 64];
    snprintf(columns, sizeof columns, "strftime('%%s', period), %s, %s", cells->amount,
             *cells->volume ? cells->volume : "0");
    sqlite3_stmt *rows[SIDE_COUNT] = {0};
    bool ok = false;
    for (size_t grain = 0; !ok && grain < COUNT_OF(grains); grain++) {
        const bool is_daily = grain == COUNT_OF(grains) - 1;
        cells->slot_length = grains[grain][0] * MINUTE_US;
        ok = length <= grains[grain][1];
        for (int side = 0; ok && side < count; side++) {
            selections[side].by = is_daily ? (struct bucket){GRAIN_DAY, 0}
                                           : (struct bucket){GRAIN_MINUTES, (int)grains[grain][0]};
            selections[side].warn = is_daily ? cells->selection.warn : note_time_left_out;
            leaves_time_out = false;
            sqlite3_finalize(rows[side]);
            rows[side] =
                select_by(cells, cells->measure.source->name, columns, &selections[side], error);
            ok = rows[side] && !leaves_time_out;
        }
    }
    for (int side = 0; side < count; side++) {
        const size_t first = cells->slot_count;
        ok = ok &&
             read_slots(cells, &selections[side], windows ? (enum side)side : NEITHER, error) &&
             read_entries(cells, rows[side], first, error);
        sqlite3_finalize(rows[side]);
    }
    return ok;
}

static _Thread_local unsigned sorting_dimensions;

static int by_sorting_dimensions(const void *left, const void *right)
{
    const struct cell *one = *(struct cell *const *)left;
    const struct cell *other = *(struct cell *const *)right;
    const int order = cells_compare(one, other, sorting_dimensions);
    return order ? order : by_all_names(one, other);
}

struct group cells_sorted(const struct cells *cells, unsigned dimensions)
{
    struct group all = {calloc(cells->count + 1, sizeof(struct cell *)), cells->count};
    if (!all.at || all.count == 0)
        return (struct group){all.at, 0};
    memcpy(all.at, cells->at, all.count * sizeof(struct cell *));
    sorting_dimensions = dimensions;
    qsort(all.at, all.count, sizeof(struct cell *), by_sorting_dimensions);
    return all;
}

bool group_next(struct group *rest, unsigned dimensions, struct group *group)
{
    *group = (struct group){rest->at, 0};
    while (group->count < rest->count &&
           cells_compare(group->at[0], group->at[group->count], dimensions) == 0)
        group->count++;
    *rest = (struct group){rest->at + group->count, rest->count - group->count};
    return group->count > 0;
}

void sums_add(struct sums *sums, const struct sums *more)
{
    for (int side = 0; side < SIDE_COUNT; side++) {
        sums->amount[side] += more->amount[side];
        sums->volume[side] += more->volume[side];
    }
    sums->before += more->before;
    sums->after += more->after;
    sums->from_volume += more->from_volume;
}
