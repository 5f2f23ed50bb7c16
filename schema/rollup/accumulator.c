#include "schema/rollup/accumulator.h"

#include "schema/load/inserter.h"

#include <assert.h>
#include <stdlib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum {
    MAX_GROUPS = 2048,
    BUCKETS = 4 * MAX_GROUPS,
    TEXT_MAX = 255, // Longer than any name that MQ allows.
    TEXT_SPACE = 256 * MAX_GROUPS,
    ROW_SPACE = SHAPE_MAX_FIELDS * (2 + TEXT_MAX),
    MAX_PACKED = 32 * MAX_GROUPS,
};

struct tally {
    struct value value;
    int64_t order;
};

// A group has these only for the packed fields that are not zero, in order of offset.
struct packed_tally {
    int64_t value, absences;
    const struct field *field;
    struct packed_tally *next;
};

struct group {
    const char *key;
    size_t key_size;
    int64_t rows;
    struct packed_tally *packed;
};

struct accumulator {
    const struct row_plan *plan;
    struct inserter inserter;
    size_t count, key_count, measure_count;
    struct rolled_column columns[SHAPE_MAX_FIELDS];
    struct place {
        uint16_t column;
        enum rollup rollup;
    } keys[SHAPE_MAX_FIELDS], measures[SHAPE_MAX_FIELDS];

    size_t group_count, text_bytes, packed_count;
    struct group groups[MAX_GROUPS];
    uint16_t buckets[BUCKETS]; // One more than the position of a group, or 0.
    char texts[TEXT_SPACE + 2 * ROW_SPACE];
    struct packed_tally packed[MAX_PACKED + SHAPE_MAX_FIELDS];
    struct tally tallies[]; // For each group, one for each measure.
};

struct accumulator *accumulator_open(sqlite3 *db, const char *table,
                                     const struct rolled_column *columns, size_t count,
                                     const struct row_plan *plan, struct error *error)
{
    assert(count <= SHAPE_MAX_FIELDS);
    struct accumulator *made = calloc(1, sizeof *made + MAX_GROUPS * count * sizeof(struct tally));
    if (!made) {
        (void)fail_memory(error);
        return NULL;
    }
    const char *names[SHAPE_MAX_FIELDS + PACK_COUNT];
    int width = 0;
    made->plan = plan;
    made->count = count;
    for (size_t i = 0; i < count; i++) {
        const struct place place = {(uint16_t)i, columns[i].rollup};
        made->columns[i] = columns[i];
        if (place.rollup == ROLLUP_KEY || place.rollup == ROLLUP_SPLIT)
            made->keys[made->key_count++] = place;
        if (place.rollup != ROLLUP_KEY)
            made->measures[made->measure_count++] = place;
        if (columns[i].name)
            names[width++] = columns[i].name;
    }
    for (enum pack pack = PACK_NONE + 1; pack < PACK_COUNT; pack++)
        if (plan->has_pack[pack])
            names[width++] = pack_columns[pack];
    if (inserter_open(&made->inserter, db, table, names, width, error))
        return made;
    accumulator_close(made);
    return NULL;
}

void accumulator_close(struct accumulator *accumulator)
{
    if (accumulator)
        inserter_close(&accumulator->inserter);
    free(accumulator);
}

// For a size that it knows to be small, gcc makes memcpy() into an instruction that is slow to
// start.
static char *put_bytes(char *out, const void *bytes, size_t size)
{
    return (char *)memmove(out, bytes, size) + size;
}

static char *put_key_value(char *out, struct value value)
{
    *out++ = (char)value.type;
    if (value.type != VALUE_TEXT)
        return put_bytes(out, &value.integer, sizeof value.integer);
    const uint8_t length = value.length < TEXT_MAX ? (uint8_t)value.length : TEXT_MAX;
    *out++ = (char)length;
    return put_bytes(out, value.text, length);
}

static struct value take_key_value(const char **at)
{
    struct value value = {.type = (enum value_type) * (*at)++};
    if (value.type == VALUE_TEXT) {
        value = value_text(*at + 1, (uint8_t) * *at);
        *at += 1 + value.length;
    } else {
        memcpy(&value.integer, *at, sizeof value.integer);
        *at += sizeof value.integer;
    }
    return value;
}

static struct tally *tallies_of(struct accumulator *accumulator, const struct group *group)
{
    return accumulator->tallies +
           (size_t)(group - accumulator->groups) * accumulator->measure_count;
}

// NULL if it is new and there is no room.
static struct group *find_group(struct accumulator *accumulator, const struct value *values)
{
    char *key = accumulator->texts + accumulator->text_bytes;
    char *end = key;
    for (size_t i = 0; i < accumulator->key_count; i++) {
        const struct value value = values[accumulator->keys[i].column];
        end = put_key_value(end, accumulator->keys[i].rollup == ROLLUP_SPLIT
                                     ? value_integer(value.integer != 0)
                                     : value);
    }
    const size_t size = (size_t)(end - key);
    size_t bucket = XXH3_64bits(key, size) % BUCKETS;
    for (; accumulator->buckets[bucket]; bucket = (bucket + 1) % BUCKETS) {
        struct group *group = &accumulator->groups[accumulator->buckets[bucket] - 1];
        if (group->key_size == size && memcmp(group->key, key, size) == 0)
            return group;
    }
    if (accumulator->group_count == MAX_GROUPS)
        return NULL;
    struct group *group = &accumulator->groups[accumulator->group_count++];
    *group = (struct group){.key = key, .key_size = size};
    memset(tallies_of(accumulator, group), 0, accumulator->measure_count * sizeof(struct tally));
    accumulator->text_bytes += size;
    accumulator->buckets[bucket] = (uint16_t)accumulator->group_count;
    return group;
}

// A total that would overflow stays at the limit, so one absurd value cannot turn it negative.
static inline int64_t combine(enum rollup rollup, int64_t total, int64_t value)
{
    if (rollup == ROLLUP_MAX)
        return value > total ? value : total;
    if (rollup == ROLLUP_MIN)
        return value < total ? value : total;
    int64_t sum;
    return __builtin_add_overflow(total, value, &sum) ? (value < 0 ? INT64_MIN : INT64_MAX) : sum;
}

static double real_of(struct value value)
{
    return value.type == VALUE_REAL ? value.real : (double)value.integer;
}

// As in SQL, numbers come before text.
static bool is_less(struct value left, struct value right)
{
    if (left.type != VALUE_TEXT || right.type != VALUE_TEXT)
        return left.type != VALUE_TEXT &&
               (right.type == VALUE_TEXT || real_of(left) < real_of(right));
    const int order =
        memcmp(left.text, right.text, left.length < right.length ? left.length : right.length);
    return order ? order < 0 : left.length < right.length;
}

static void keep(struct accumulator *accumulator, struct tally *tally, struct value value,
                 int64_t order)
{
    if (value.type == VALUE_TEXT) {
        char *copy = accumulator->texts + accumulator->text_bytes;
        value = value_text(value.text, value.length < TEXT_MAX ? value.length : TEXT_MAX);
        value.text = memcpy(copy, value.text, value.length);
        accumulator->text_bytes += value.length;
    }
    *tally = (struct tally){value, order};
}

static inline void add_value(struct accumulator *accumulator, struct tally *tally,
                             enum rollup rollup, struct value value, int64_t order)
{
    struct value *total = &tally->value;
    const bool goes_by_order = rollup == ROLLUP_FIRST || rollup == ROLLUP_LAST;
    if (value.type == VALUE_NULL)
        return;
    if (total->type == VALUE_NULL) {
        keep(accumulator, tally, value, order);
    } else if (goes_by_order && order != tally->order) {
        if ((order > tally->order) == (rollup == ROLLUP_LAST))
            keep(accumulator, tally, value, order);
    } else if (total->type == VALUE_INTEGER && value.type == VALUE_INTEGER) {
        total->integer = combine(rollup, total->integer, value.integer);
    } else if (rollup == ROLLUP_MAX || rollup == ROLLUP_MIN) {
        if (rollup == ROLLUP_MAX ? is_less(*total, value) : is_less(value, *total))
            keep(accumulator, tally, value, order);
    } else if (total->type != VALUE_TEXT && value.type != VALUE_TEXT) {
        *total = value_real(real_of(*total) + real_of(value));
    }
}

// A row's entries nearly always come in order of offset, so each search goes on from the last.
static void add_packed(struct accumulator *accumulator, struct group *group,
                       const struct rolled_row *row)
{
    struct packed_tally **at = &group->packed;
    for (size_t i = 0; i < row->packed_count; i++) {
        const struct packed *entry = &row->packed[i];
        if (*at && (*at)->field->offset > entry->field->offset)
            at = &group->packed;
        while (*at && (*at)->field->offset < entry->field->offset)
            at = &(*at)->next;
        if (!*at || (*at)->field != entry->field) {
            struct packed_tally *made = &accumulator->packed[accumulator->packed_count++];
            *made = (struct packed_tally){.field = entry->field, .next = *at};
            *at = made;
        }
        if (entry->is_absent)
            (*at)->absences++;
        else
            (*at)->value = combine(entry->field->rollup, (*at)->value, entry->value);
    }
}

bool accumulator_add(struct accumulator *accumulator, const struct rolled_row *row,
                     struct error *error)
{
    const bool has_room =
        accumulator->text_bytes <= TEXT_SPACE && accumulator->packed_count <= MAX_PACKED;
    struct group *group = has_room ? find_group(accumulator, row->values) : NULL;
    if (!group && !accumulator_flush(accumulator, error))
        return false;
    group = group ? group : find_group(accumulator, row->values);
    assert(group);
    struct tally *tallies = tallies_of(accumulator, group);
    for (size_t i = 0; i < accumulator->measure_count; i++) {
        const struct place measure = accumulator->measures[i];
        add_value(accumulator, &tallies[i], measure.rollup, row->values[measure.column],
                  row->order);
    }
    add_packed(accumulator, group, row);
    group->rows++;
    return true;
}

static struct value shown_value(enum shown shown, struct value value, struct text_space *space)
{
    if (shown == SHOWN_AS_IS || value.type != VALUE_INTEGER)
        return value;
    if (shown == SHOWN_AS_DATE)
        return decode_date(value.integer, space);
    value = decode_time(value.integer, space);
    return shown == SHOWN_AS_TIME ? value : value_text(value.text, strlen("HH:MM:SS"));
}

static bool is_same_text(struct value left, struct value right)
{
    return left.type == VALUE_TEXT && right.type == VALUE_TEXT && left.length == right.length &&
           memcmp(left.text, right.text, left.length) == 0;
}

static bool write_group(struct accumulator *accumulator, const struct group *group,
                        struct error *error)
{
    struct inserter *inserter = &accumulator->inserter;
    char text[SHAPE_MAX_FIELDS * (PACKED_TEXT_MAX + TIME_LENGTH)];
    struct text_space space = {.next = text};
    struct value values[SHAPE_MAX_FIELDS];
    const char *key = group->key;
    const struct tally *tally = tallies_of(accumulator, group);
    for (size_t i = 0; i < accumulator->count; i++) {
        const struct rolled_column *column = &accumulator->columns[i];
        if (column->rollup == ROLLUP_SPLIT)
            take_key_value(&key);
        const struct value value =
            column->rollup == ROLLUP_KEY ? take_key_value(&key) : tally++->value;
        values[i] = shown_value(column->shown, value, &space);
    }
    for (size_t i = 0; i < accumulator->count; i++) {
        const size_t other = accumulator->columns[i].repeats;
        if (accumulator->columns[i].name)
            inserter_put(inserter, other && is_same_text(values[i], values[other]) ? value_null()
                                                                                   : values[i]);
    }
    struct packed packed[SHAPE_MAX_FIELDS];
    size_t packed_count = 0;
    for (const struct packed_tally *at = group->packed; at; at = at->next) {
        const bool is_absent = at->absences == group->rows;
        if ((at->value != 0 || is_absent) && field_is_measure(at->field))
            packed[packed_count++] = (struct packed){at->field, at->value, is_absent};
    }
    for (enum pack pack = PACK_NONE + 1; pack < PACK_COUNT; pack++)
        if (accumulator->plan->has_pack[pack])
            inserter_put(inserter, pack_text(pack, packed, packed_count, &space.next));
    return inserter_finish(inserter, error);
}

bool accumulator_flush(struct accumulator *accumulator, struct error *error)
{
    for (size_t i = 0; i < accumulator->group_count; i++)
        if (!write_group(accumulator, &accumulator->groups[i], error))
            return false;
    memset(accumulator->buckets, 0, sizeof accumulator->buckets);
    accumulator->group_count = accumulator->text_bytes = accumulator->packed_count = 0;
    return inserter_flush(&accumulator->inserter, error);
}

bool accumulate(sqlite3 *db, const char *table, const struct rolled_column *columns, size_t count,
                const struct table *declared, sqlite3_str *select, struct error *error)
{
    struct row_plan plan;
    row_plan_init(&plan, declared);
    sqlite3_stmt *rows = sql_prepare_built(db, select, error);
    struct accumulator *accumulator =
        rows ? accumulator_open(db, table, columns, count, &plan, error) : NULL;
    if (!accumulator) {
        sqlite3_finalize(rows);
        return false;
    }
    bool ok = true;
    while (sql_next(rows, &ok, error)) {
        struct value values[SHAPE_MAX_FIELDS];
        struct packed packed[SHAPE_MAX_FIELDS];
        for (size_t i = 0; i < count; i++)
            values[i] = sql_column(rows, (int)i);
        const struct rolled_row row = {values, sqlite3_column_int64(rows, (int)count), packed,
                                       packs_read(&plan, sql_text(rows, (int)count + 1), packed)};
        ok = accumulator_add(accumulator, &row, error);
    }
    sqlite3_finalize(rows);
    ok = ok && accumulator_flush(accumulator, error);
    accumulator_close(accumulator);
    return ok;
}
