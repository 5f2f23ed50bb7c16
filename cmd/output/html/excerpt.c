#include "cmd/output/html/excerpt.h"

#include "cmd/output/rows.h"
#include "parsers/base/array.h"

#include <stdlib.h>

struct spooled_row {
    uint64_t object;
    double badness;
    struct value values[];
};

void excerpt_start(struct excerpt *excerpt, struct judge judge, size_t limit)
{
    *excerpt = (struct excerpt){
        .judge = judge,
        .limit = limit,
        .objects.limit = limit,
    };
}

static bool keep_row(struct excerpt *excerpt, const struct value *values)
{
    struct value *copy = row_copy(values, excerpt->judge.sheet->column_count);
    struct row_list *list = &excerpt->rows;
    if (copy && ARRAY_RESERVE(list->rows, list->capacity, list->count + 1)) {
        list->rows[list->count++] = copy;
        return true;
    }
    free(copy);
    return false;
}

bool excerpt_add(struct excerpt *excerpt, const struct value *values, struct error *error)
{
    const struct judge *judge = &excerpt->judge;
    const size_t count = judge->sheet->column_count;
    excerpt->row_count++;
    if (!is_time_series(judge))
        return excerpt->row_count > excerpt->limit || keep_row(excerpt, values) ||
               fail_memory(error);
    struct spooled_row *row =
        spool_add(&excerpt->spool, sizeof *row + row_size(values, count), error);
    if (!row)
        return false;
    row->object = row_object(judge, values);
    row->badness = row_badness(judge, values);
    row_pack(row->values, values, count);
    return true;
}

static struct value *values_of(const struct excerpt *excerpt, struct spooled_row *row)
{
    row_relink(row->values, excerpt->judge.sheet->column_count);
    return row->values;
}

static bool keep_every_row(void *context, void *record)
{
    return keep_row(context, values_of(context, record));
}

static bool rank_row(void *context, void *record)
{
    struct excerpt *excerpt = context;
    const struct spooled_row *row = record;
    return tally_add(&excerpt->objects, row->object, row->badness);
}

static bool count_row(void *context, void *record)
{
    const struct excerpt *excerpt = context;
    struct tallied *object = tally_find(&excerpt->objects, ((struct spooled_row *)record)->object);
    if (object)
        object->row_count++;
    return true;
}

static void choose_detailed(struct excerpt *excerpt)
{
    struct tally *objects = &excerpt->objects;
    tally_put_worst_first(objects);
    size_t rows = 0;
    for (size_t i = 0; i < objects->count; i++) {
        rows += objects->items[i].row_count;
        objects->items[i].is_detailed = rows <= excerpt->limit;
    }
    tally_finish(objects);
}

static bool keep_if_detailed(void *context, void *record)
{
    struct excerpt *excerpt = context;
    const struct tallied *object =
        tally_find(&excerpt->objects, ((struct spooled_row *)record)->object);
    return !object || !object->is_detailed || keep_row(excerpt, values_of(excerpt, record));
}

bool excerpt_finish(struct excerpt *excerpt, struct error *error)
{
    struct spool *spool = &excerpt->spool;
    if (!is_time_series(&excerpt->judge) || excerpt->row_count <= excerpt->limit)
        return spool_replay(spool, keep_every_row, excerpt, error);
    if (!spool_replay(spool, rank_row, excerpt, error))
        return false;
    tally_finish(&excerpt->objects);
    if (!spool_replay(spool, count_row, excerpt, error))
        return false;
    choose_detailed(excerpt);
    return spool_replay(spool, keep_if_detailed, excerpt, error);
}

void excerpt_free(struct excerpt *excerpt)
{
    for (size_t i = 0; i < excerpt->rows.count; i++)
        free(excerpt->rows.rows[i]);
    free(excerpt->rows.rows);
    tally_free(&excerpt->objects);
    spool_free(&excerpt->spool);
    *excerpt = (struct excerpt){0};
}
