#include "schema/load/totals.h"

#include "schema/load/inserter.h"

#include <stdlib.h>

#define XXH_INLINE_ALL
#include <assert.h>
#include <xxhash.h>

enum {
    MAX_GROUPS = 2048,
    BUCKETS = 4 * MAX_GROUPS,
    FIXED_KEYS = 6, // See put_key().
    MAX_KEYS = 32,
    KEY_TEXT_MAX = 255, // Longer than any name that MQ allows.
    KEY_SIZE_MAX = FIXED_KEYS * sizeof(int64_t) + (size_t)MAX_KEYS * (2 + KEY_TEXT_MAX),
    KEY_SPACE = 256 * MAX_GROUPS,
    MAX_TALLIES = 32 * MAX_GROUPS,
};

// About ten years in microseconds, and more than any count. A negative value is beyond it too.
#define CREDIBLE_MAX UINT64_C(300000000000000)

enum origin {
    FROM_HEADER,
    FROM_IDENTITY,
    FROM_ROW,
};

// What a group's rows add up to in one field.
struct tally {
    int64_t value;
    int64_t absences;
};

// A group has these only for the packed fields that are not zero, in order of offset.
struct packed_tally {
    struct tally tally;
    const struct field *field;
    struct packed_tally *next;
};

struct group {
    const char *key; // The fixed keys, then the values of the key fields.
    size_t key_size;
    int64_t row_id, first, last;
    int64_t rows;
    struct placement placement; // From the earliest beginning to the latest end.
    bool is_apart;
    struct packed_tally *packed;
};

struct totals {
    const struct row_plan *plan;
    struct shape shape;
    struct inserter inserter;
    size_t key_count;
    struct {
        enum origin origin;
        size_t position;
    } keys[MAX_KEYS];
    bool has_split;
    size_t split;
    size_t measure_count;
    struct measure {
        uint16_t position; // In the row.
        enum rollup rollup;
    } measures[SHAPE_MAX_FIELDS];

    size_t group_count, key_bytes;
    struct group groups[MAX_GROUPS];
    uint16_t buckets[BUCKETS]; // One more than the position of a group, or 0.
    char key_space[KEY_SPACE + KEY_SIZE_MAX];
    struct tally *tallies; // For each group, one for each measure.
    size_t packed_count;
    struct packed_tally packed[MAX_TALLIES + SHAPE_MAX_FIELDS];
};

static void plan_key(struct totals *totals, const struct field *field,
                     const struct row_plan *identity_plan)
{
    enum origin origin = FROM_HEADER;
    size_t position = HEADER_LPAR;
    if (field->rollup == ROLLUP_SPLIT) {
        totals->has_split = true;
        totals->split = row_plan_position(totals->plan, field);
    }
    if (field->rollup == ROLLUP_KEY) {
        origin = field_belongs_to(field, totals->plan->table) ? FROM_ROW : FROM_IDENTITY;
        position = row_plan_position(origin == FROM_ROW ? totals->plan : identity_plan, field);
    } else {
        while (position < HEADER_COLUMN_COUNT && field != &header_fields[position])
            position++;
        if (position == HEADER_COLUMN_COUNT)
            return;
    }
    assert(totals->key_count < MAX_KEYS);
    totals->keys[totals->key_count].origin = origin;
    totals->keys[totals->key_count++].position = position;
}

struct totals *totals_open(sqlite3 *db, const struct row_plan *plan,
                           const struct row_plan *identity_plan, struct error *error)
{
    struct totals *totals = calloc(1, sizeof *totals);
    if (totals) {
        totals->plan = plan;
        shape_of_totals(plan->table, &totals->shape);
        for (size_t i = 0; i < totals->shape.field_count; i++)
            plan_key(totals, totals->shape.fields[i], identity_plan);
        for (size_t i = 0; i < plan->plain_count; i++)
            if (field_is_measure(plan->plain[i]))
                totals->measures[totals->measure_count++] =
                    (struct measure){(uint16_t)i, plan->plain[i]->rollup};
        assert(totals->measure_count > 0);
        totals->tallies = calloc(MAX_GROUPS, totals->measure_count * sizeof *totals->tallies);
    }
    if (!totals || !totals->tallies)
        error_set(error, "out of memory");
    else if (inserter_open(&totals->inserter, db, &totals->shape, error))
        return totals;
    totals_close(totals);
    return NULL;
}

void totals_close(struct totals *totals)
{
    if (!totals)
        return;
    inserter_close(&totals->inserter);
    free(totals->tallies);
    free(totals);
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
    const uint8_t length = value.length < KEY_TEXT_MAX ? (uint8_t)value.length : KEY_TEXT_MAX;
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

// Such a row shares its totals with no other, so that a report can set it aside by its values.
static bool has_impossible_value(const struct totals *totals, const struct totalled_row *input)
{
    const struct row *row = input->row;
    const int64_t length = input->placement.ended - input->placement.began;
    bool found = false;
    for (size_t i = 0; i < totals->measure_count; i++) {
        const struct value *value = &row->plain[totals->measures[i].position];
        found |= value->type == VALUE_INTEGER && (uint64_t)value->integer > CREDIBLE_MAX;
    }
    for (const struct packed *entry = row->packed; entry < row->packed + row->packed_count; entry++)
        found |= (uint64_t)entry->value > CREDIBLE_MAX ||
                 (entry->field->pack == PACK_LATCHES && entry->field->kind == KIND_DURATION &&
                  entry->value > (length ? length : DAY_US));
    return found;
}

// Totals never serve a bucket shorter than a quarter hour, so an interval that lies within one need
// not be kept. Coverage serves every bucket.
static int64_t kept_span(const struct totals *totals, const struct placement *placement)
{
    return totals->plan->table == &coverage_table ||
                   interval_crosses(placement->began, placement->ended, TOTALS_MINUTES * MINUTE_US)
               ? placement->span
               : 0;
}

// Records merge if they keep the same interval, or keep none and lie in the same quarter hour.
static size_t put_key(const struct totals *totals, const struct totalled_row *input, bool is_apart,
                      char *key)
{
    const int64_t quarter = TOTALS_MINUTES * MINUTE_US;
    const struct placement *placement = &input->placement;
    const int64_t span = kept_span(totals, placement);
    const int64_t fixed[FIXED_KEYS] = {
        floor_divide(input->moment, quarter),
        span ? placement->began : floor_divide(placement_middle(placement), quarter),
        span,
        placement->zone_minutes,
        is_apart ? -input->row_id : input->overflow_id,
        totals->has_split && input->row->plain[totals->split].integer != 0,
    };
    const struct value *const origins[] = {
        [FROM_HEADER] = input->header,
        [FROM_IDENTITY] = input->identity ? input->identity->plain : input->header,
        [FROM_ROW] = input->row->plain,
    };
    char *out = put_bytes(key, fixed, sizeof fixed);
    for (size_t i = 0; i < totals->key_count; i++)
        out = put_key_value(out, origins[totals->keys[i].origin][totals->keys[i].position]);
    return (size_t)(out - key);
}

static struct tally *tallies_of(const struct totals *totals, const struct group *group)
{
    return totals->tallies + (size_t)(group - totals->groups) * totals->measure_count;
}

static struct group *find_group(struct totals *totals, const struct totalled_row *input)
{
    char *key = totals->key_space + totals->key_bytes;
    const bool is_apart = input->placement.suspicion || (totals->plan->table != &coverage_table &&
                                                         has_impossible_value(totals, input));
    const size_t size = put_key(totals, input, is_apart, key);
    size_t bucket = XXH3_64bits(key, size) % BUCKETS;
    for (; totals->buckets[bucket]; bucket = (bucket + 1) % BUCKETS) {
        struct group *group = &totals->groups[totals->buckets[bucket] - 1];
        if (group->key_size == size && memcmp(group->key, key, size) == 0)
            return group;
    }
    struct group *group = &totals->groups[totals->group_count++];
    *group = (struct group){key,           size, input->row_id,    input->moment,
                            input->moment, 0,    input->placement, is_apart,
                            NULL};
    group->placement.span = kept_span(totals, &input->placement);
    memset(tallies_of(totals, group), 0, totals->measure_count * sizeof *totals->tallies);
    totals->key_bytes += size;
    totals->buckets[bucket] = (uint16_t)totals->group_count;
    return group;
}

// A row's entries nearly always come in order of offset, so each search goes on from the last.
static void add_packed(struct totals *totals, struct group *group, const struct row *row)
{
    struct packed_tally **at = &group->packed;
    for (const struct packed *entry = row->packed; entry < row->packed + row->packed_count;
         entry++) {
        if (*at && (*at)->field->offset > entry->field->offset)
            at = &group->packed;
        while (*at && (*at)->field->offset < entry->field->offset)
            at = &(*at)->next;
        if (!*at || (*at)->field != entry->field) {
            struct packed_tally *made = &totals->packed[totals->packed_count++];
            *made = (struct packed_tally){.field = entry->field, .next = *at};
            *at = made;
        }
        struct tally *tally = &(*at)->tally;
        if (entry->is_absent)
            tally->absences++;
        else
            tally->value = totals_combine(entry->field->rollup, tally->value, entry->value, false);
    }
}

bool totals_add(struct totals *totals, const struct totalled_row *input, struct error *error)
{
    if ((totals->group_count == MAX_GROUPS || totals->key_bytes > KEY_SPACE ||
         totals->packed_count > MAX_TALLIES) &&
        !totals_flush(totals, error))
        return false;
    struct group *group = find_group(totals, input);
    struct tally *tallies = tallies_of(totals, group);
    for (size_t i = 0; i < totals->measure_count; i++) {
        const struct measure measure = totals->measures[i];
        const struct value *value = &input->row->plain[measure.position];
        if (value->type == VALUE_INTEGER)
            tallies[i].value = totals_combine(measure.rollup, tallies[i].value, value->integer,
                                              tallies[i].absences == group->rows);
        else
            tallies[i].absences++;
    }
    add_packed(totals, group, input->row);
    group->rows++;
    group->first = input->moment < group->first ? input->moment : group->first;
    group->last = input->moment > group->last ? input->moment : group->last;
    if (input->placement.began < group->placement.began)
        group->placement.began = input->placement.began;
    if (input->placement.ended > group->placement.ended)
        group->placement.ended = input->placement.ended;
    return true;
}

// A real queue manager with no applications still makes some 17 gets a minute.
bool row_shows_idleness(const struct row *row, int64_t span)
{
    if (row->plan->table != &qmst_table || span <= 0)
        return false;
    static const char *const columns[] = {"PUT", "PUT1", "GET"};
    int64_t calls[COUNT_OF(columns)];
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        const struct value value =
            row->plain[row_plan_position(row->plan, table_field(&qmst_table, columns[i]))];
        if (value.type != VALUE_INTEGER || (uint64_t)value.integer > UINT32_MAX)
            return false;
        calls[i] = value.integer;
    }
    return (calls[0] + calls[1]) * MINUTE_US <= 2 * span && calls[2] * MINUTE_US <= 30 * span;
}

bool totals_cover(struct totals *totals, struct totalled_row last, const struct table *table,
                  int64_t sections, struct error *error)
{
    if (table == &wtid_table && last.overflow_id)
        return true; // It makes no task of its own.
    union {
        struct row row;
        char room[sizeof(struct row) + COVERAGE_FIELD_COUNT * sizeof(struct value)];
    } made;
    int64_t from = last.placement.began;
    int64_t to = last.placement.ended;
    if (!last.placement.span && table_kind(table)->timing != TIMING_INTERVAL) {
        const int64_t quarter = TOTALS_MINUTES * MINUTE_US;
        from = floor_divide(placement_middle(&last.placement), quarter) * quarter;
        to = from + quarter;
    }
    const bool shows_time = to > from && !last.overflow_id && !last.placement.suspicion;
    made.row = (struct row){.plan = totals->plan};
    made.row.plain[COVERAGE_TABLE_NAME] = value_string(table->name);
    made.row.plain[COVERAGE_LAST_RECORD_ID] = value_integer(last.row_id / ROW_IDS_PER_RECORD);
    made.row.plain[COVERAGE_SECTIONS] = value_integer(sections);
    made.row.plain[COVERAGE_COVERED_US] = table_has_column(table, HEADER_INTERVAL_US)
                                              ? last.header[HEADER_INTERVAL_US]
                                              : value_null();
    made.row.plain[COVERAGE_ON_FROM_US] = shows_time ? value_integer(from) : value_null();
    made.row.plain[COVERAGE_ON_TO_US] = shows_time ? value_integer(to) : value_null();
    made.row.plain[COVERAGE_IS_IDLE] = value_integer(last.is_idle);
    last.row = &made.row;
    return totals_add(totals, &last, error);
}

// A measure is NULL only if every row lacked it, as with SQL's own aggregates.
static bool write_group(struct totals *totals, size_t index, struct error *error)
{
    const struct group *group = &totals->groups[index];
    struct inserter *inserter = &totals->inserter;
    struct packed packed[SHAPE_MAX_FIELDS];
    size_t packed_count = 0;
    char text[(SHAPE_MAX_FIELDS + 2) * PACKED_TEXT_MAX];
    struct text_space space = {.next = text};

    inserter_put(inserter, value_integer(group->row_id));
    inserter_put(inserter, decode_date(group->first, &space));
    inserter_put(inserter, decode_time(group->first, &space));
    inserter_put(inserter, decode_time(group->last, &space));
    inserter_put(inserter, value_integer(group->rows));
    const char *key = group->key + FIXED_KEYS * sizeof(int64_t);
    for (size_t i = 0; i < totals->key_count; i++)
        inserter_put(inserter, take_key_value(&key));
    const struct tally *tallies = tallies_of(totals, group);
    for (size_t i = 0; i < totals->measure_count; i++)
        inserter_put(inserter, tallies[i].absences == group->rows
                                   ? value_null()
                                   : value_integer(tallies[i].value));
    struct value placement[PLACEMENT_COLUMN_COUNT];
    placement_values(&group->placement, placement);
    for (size_t i = 0; i < PLACEMENT_COLUMN_COUNT; i++)
        inserter_put(inserter, placement[i]);
    inserter_put(inserter, value_integer(group->is_apart));
    for (const struct packed_tally *at = group->packed; at; at = at->next) {
        const bool is_absent = at->tally.absences == group->rows;
        if ((at->tally.value != 0 || is_absent) && field_is_measure(at->field))
            packed[packed_count++] = (struct packed){at->field, at->tally.value, is_absent};
    }
    for (enum pack pack = PACK_NONE + 1; pack < PACK_COUNT; pack++)
        if (totals->shape.has_pack[pack])
            inserter_put(inserter, pack_text(pack, packed, packed_count, &space.next));
    return inserter_finish(inserter, error);
}

bool totals_flush(struct totals *totals, struct error *error)
{
    for (size_t i = 0; i < totals->group_count; i++)
        if (!write_group(totals, i, error))
            return false;
    memset(totals->buckets, 0, sizeof totals->buckets);
    totals->group_count = totals->key_bytes = totals->packed_count = 0;
    return inserter_flush(&totals->inserter, error);
}
