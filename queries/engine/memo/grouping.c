// smfq_grouped(memo, number): kept rows, grouped as GROUP BY would, in the order in which the
// groups first appear. A column is added up only when it is asked for.
#include "queries/engine/memo/memo.h"
#include "queries/engine/select/shortcuts/functions.h"

#include <stdlib.h>

struct groups {
    const struct grouping *grouping;
    uint32_t *rows; // Group by group.
    uint32_t *ends; // Where each group's rows end.
    size_t count, next;
};

static bool are_alike(const struct grouping *grouping, size_t row, size_t other)
{
    for (const struct grouped *at = grouping->columns; at < grouping->columns + grouping->count;
         at++)
        if (at->way == MEMO_KEY && vector_cell(at->column, row) != vector_cell(at->column, other))
            return false;
    return true;
}

// Gives each row the number of its group, and counts the rows of each. Meanwhile groups->rows has
// each group's first row.
static bool number_rows(struct groups *groups, uint32_t *numbers, size_t row_count)
{
    const struct grouping *grouping = groups->grouping;
    for (const struct grouped *at = grouping->columns; at < grouping->columns + grouping->count;
         at++)
        for (size_t row = 0; at->way == MEMO_KEY && at->column->width && row < row_count; row++)
            numbers[row] =
                (uint32_t)((numbers[row] + vector_cell(at->column, row)) * MEMO_MIXER >> 32);
    size_t slot_count = 16;
    while (slot_count < 2 * row_count)
        slot_count *= 2;
    uint32_t *slots = calloc(slot_count, sizeof *slots);
    for (size_t row = 0; slots && row < row_count; row++) {
        size_t at = numbers[row] & (slot_count - 1);
        while (slots[at] && !are_alike(grouping, row, groups->rows[slots[at] - 1]))
            at = (at + 1) & (slot_count - 1);
        if (!slots[at]) {
            groups->rows[groups->count] = (uint32_t)row;
            slots[at] = (uint32_t)++groups->count;
        }
        numbers[row] = slots[at] - 1;
        groups->ends[numbers[row]]++;
    }
    const bool ok = slots;
    free(slots);
    return ok;
}

static void finish(void *state)
{
    free(((struct groups *)state)->rows);
    free(((struct groups *)state)->ends);
}

static bool start(void *state, sqlite3_value **arguments)
{
    struct groups *groups = state;
    struct memo *memo = sqlite3_value_pointer(arguments[0], MEMO_POINTER);
    const struct grouping *grouping =
        memo ? memo_grouping(memo, sqlite3_value_int64(arguments[1])) : NULL;
    groups->next = 0;
    if (!grouping || grouping == groups->grouping)
        return grouping;
    finish(groups);
    const size_t row_count = grouping->row_count;
    *groups = (struct groups){grouping, calloc(row_count + 1, sizeof(uint32_t)),
                              .ends = calloc(row_count + 1, sizeof(uint32_t))};
    uint32_t *numbers = calloc(row_count + 1, sizeof *numbers);
    const bool ok =
        numbers && groups->rows && groups->ends && number_rows(groups, numbers, row_count);
    for (uint32_t group = 0, place = 0; ok && group < groups->count; group++) {
        const uint32_t size = groups->ends[group];
        groups->ends[group] = place;
        place += size;
    }
    for (size_t row = 0; ok && row < row_count; row++)
        groups->rows[groups->ends[numbers[row]]++] = (uint32_t)row;
    free(numbers);
    return ok;
}

static bool next(void *state, struct value row[MAX_RESULTS])
{
    (void)row;
    struct groups *groups = state;
    return groups->next++ < groups->count;
}

struct members {
    const uint32_t *first, *end;
};

static struct value text_among(const struct grouped *grouped, struct members rows)
{
    const char *best = NULL;
    for (const uint32_t *row = rows.first; row < rows.end; row++) {
        const char *text = vector_text(grouped->column, *row);
        if (text && text != best &&
            (!best || (strcmp(text, best) > 0) == (grouped->way == MEMO_MAX)))
            best = text;
    }
    return value_string(best);
}

static struct value number_among(const struct grouped *grouped, struct members rows)
{
    double result = NAN;
    for (const uint32_t *row = rows.first; row < rows.end; row++) {
        const double number = vector_number(grouped->column, *row);
        if (isnan(result) ||
            (grouped->way == MEMO_MAX ? number > result
                                      : grouped->way == MEMO_MIN && number < result))
            result = number;
        else if (grouped->way == MEMO_SUM && !isnan(number))
            result += number;
    }
    return isnan(result) ? value_null()
           : grouped->column->type == VALUE_INTEGER && fabs(result) < 9e18
               ? value_integer((int64_t)result)
               : value_real(result);
}

static struct value value_among(const struct grouped *grouped, struct members rows)
{
    return grouped->column->type == VALUE_TEXT ? text_among(grouped, rows)
                                               : number_among(grouped, rows);
}

static char *behind_time(const struct grouping *grouping, const struct grouped *grouped,
                         const uint32_t *row)
{
    const struct value value = value_among(grouped, (struct members){row, row + 1});
    const double time = vector_number(grouping->times, *row);
    return value.type == VALUE_TEXT ? sqlite3_mprintf(MEMO_ORDER_FORMAT "%s", time, value.text)
           : value.type == VALUE_REAL
               ? sqlite3_mprintf(MEMO_ORDER_FORMAT "%!.15g", time, value.real)
               : sqlite3_mprintf(MEMO_ORDER_FORMAT "%lld", time, (long long)value.integer);
}

static void give_in_order(const struct grouping *grouping, const struct grouped *grouped,
                          struct members rows, sqlite3_context *context)
{
    const int sign = grouped->way == MEMO_LAST ? 1 : -1;
    double edge = -INFINITY;
    for (const uint32_t *row = rows.first; row < rows.end; row++)
        if (!isnan(vector_number(grouped->column, *row)))
            edge = fmax(edge, sign * vector_number(grouping->times, *row));
    char *best = NULL;
    for (const uint32_t *row = rows.first; row < rows.end; row++) {
        if (sign * vector_number(grouping->times, *row) < edge - 0.001 ||
            isnan(vector_number(grouped->column, *row)))
            continue;
        char *text = behind_time(grouping, grouped, row);
        if (!text) {
            sqlite3_free(best);
            sqlite3_result_error_nomem(context);
            return;
        }
        const bool is_better = !best || (strcmp(text, best) > 0) == (sign > 0);
        sqlite3_free(is_better ? best : text);
        best = is_better ? text : best;
    }
    sqlite3_result_text(context, best, -1, sqlite3_free);
}

static int by_place(const void *one, const void *other)
{
    return (*(const uint64_t *)one > *(const uint64_t *)other) -
           (*(const uint64_t *)one < *(const uint64_t *)other);
}

static void give_distinct(const struct grouped *grouped, struct members rows,
                          sqlite3_context *context)
{
    const uint32_t *other = rows.first;
    while (other < rows.end &&
           vector_cell(grouped->column, *other) == vector_cell(grouped->column, *rows.first))
        other++;
    if (other == rows.end) {
        const char *text = vector_text(grouped->column, *rows.first);
        give_value(context,
                   grouped->way == MEMO_COUNT ? value_integer(text != NULL) : value_string(text));
        return;
    }
    const size_t size = (size_t)(rows.end - rows.first);
    uint64_t *cells = malloc(size * sizeof *cells);
    if (!cells) {
        sqlite3_result_error_nomem(context);
        return;
    }
    for (size_t i = 0; i < size; i++)
        cells[i] = vector_cell(grouped->column, rows.first[i]);
    qsort(cells, size, sizeof *cells, by_place);
    sqlite3_str *list = sqlite3_str_new(NULL);
    int count = 0;
    for (size_t i = 0; i < size; i++)
        if (cells[i] != (i ? cells[i - 1] : 0))
            sqlite3_str_appendf(list, count++ ? ",%s" : "%s",
                                grouped->column->letters + cells[i] - 1);
    if (grouped->way == MEMO_COUNT)
        sqlite3_result_int(context, count);
    else
        sqlite3_result_text(context, grouped->way == MEMO_SAME && count > 1 ? "*" : text_of(list),
                            -1, SQLITE_TRANSIENT);
    text_free(list);
    free(cells);
}

static void give(void *state, size_t column, sqlite3_context *context)
{
    const struct groups *groups = state;
    if (column >= groups->grouping->count)
        return;
    const struct grouped *grouped = &groups->grouping->columns[column];
    const uint32_t *first = groups->rows + (groups->next > 1 ? groups->ends[groups->next - 2] : 0);
    const struct members rows = {first, grouped->way == MEMO_KEY
                                            ? first + 1
                                            : groups->rows + groups->ends[groups->next - 1]};
    if (grouped->way >= MEMO_FIRST && groups->grouping->times)
        give_in_order(groups->grouping, grouped, rows, context);
    else if (grouped->way >= MEMO_SAME)
        give_distinct(grouped, rows, context);
    else
        give_value(context, value_among(grouped, rows));
}

const struct table_function grouped_function = {
    "smfq_grouped", 2, MEMO_MAX_COLUMNS, sizeof(struct groups), start, next, give, finish,
};
