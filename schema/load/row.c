#include "schema/load/row.h"

#include <assert.h>

enum {
    WORD = 4,
    BLOCK = 8 * WORD,
};

static bool is_bare_number(const struct field *field)
{
    return field->kind <= KIND_DURATION && field->base == BASE_SECTION && !field->unset &&
           !field->applies && !field->min_length && !field->min_version && !field->may_be_shifted;
}

void row_plan_init(struct row_plan *plan, const struct table *table)
{
    *plan = (struct row_plan){.table = table, .index = table_index(table)};
    struct shape shape;
    shape_of_rows(table, &shape);
    for (const struct field *field = table->fields; field < table->fields + table->field_count;
         field++) {
        const uint32_t end = (uint32_t)field->offset + field->size;
        if (field->pack == PACK_NONE) {
            plan->is_bare_number[plan->plain_count] = is_bare_number(field);
            plan->forms[plan->plain_count] = form_of(&shape, field);
            plan->plain[plan->plain_count++] = field;
            continue;
        }
        assert(field_is_integer(field) && !field->unset && field->offset % WORD == 0 &&
               end % WORD == 0 && end / WORD <= PLAN_MAX_WORDS);
        for (uint32_t at = field->offset; at < end; at += WORD)
            plan->packed_at[at / WORD] = field;
        plan->has_pack[field->pack] = true;
        if (end > plan->packed_end)
            plan->packed_end = end;
        if (field->min_version > plan->packed_version)
            plan->packed_version = field->min_version;
    }
}

size_t row_plan_position(const struct row_plan *plan, const struct field *field)
{
    size_t position = 0;
    while (position + 1 < plan->plain_count && plan->plain[position] != field)
        position++;
    return position;
}

struct feeder row_plan_feeder(const struct row_plan *plan, const struct field *field)
{
    if (field_belongs_to(field, plan->table))
        return (struct feeder){FROM_ROW, row_plan_position(plan, field)};
    for (size_t column = 0; column < HEADER_COLUMN_COUNT; column++)
        if (field == &header_fields[column])
            return (struct feeder){FROM_HEADER, column};
    return (struct feeder){.origin = FROM_OWN};
}

const struct field *row_plan_packed_at(const struct row_plan *plan, uint16_t offset)
{
    return offset / WORD < PLAN_MAX_WORDS ? plan->packed_at[offset / WORD] : NULL;
}

size_t packs_read(const struct row_plan *plan, const char *text,
                  struct packed entries[SHAPE_MAX_FIELDS])
{
    size_t count = 0;
    uint16_t offset;
    for (struct value value; count < SHAPE_MAX_FIELDS && pack_next(&text, &offset, &value);) {
        const struct field *field = row_plan_packed_at(plan, offset);
        if (field)
            entries[count++] = (struct packed){field, value.integer, value.type == VALUE_NULL};
    }
    return count;
}

void *space_take(struct text_space *space, size_t size)
{
    char *start = space->next + -(uintptr_t)space->next % sizeof(int64_t);
    assert(size <= ROW_SPACE_MAX); // Callers keep that much in hand.
    space->next = start + size;
    return start;
}

static bool block_is_zero(struct span bytes, uint32_t at)
{
    uint64_t words[BLOCK / sizeof(uint64_t)];
    if (!span_has(bytes, at, BLOCK))
        return false;
    memcpy(words, bytes.data + at, BLOCK);
    return (words[0] | words[1] | words[2] | words[3]) == 0;
}

// Most of a section is zeros, so this looks for the bytes that are not, rather than at each field.
static size_t scan_packed(const struct row_plan *plan, struct span bytes, struct packed *out)
{
    size_t count = 0;
    for (uint32_t at = 0; at < plan->packed_end;) {
        if (at % BLOCK == 0 && block_is_zero(bytes, at)) {
            at += BLOCK;
            continue;
        }
        const struct field *field = plan->packed_at[at / WORD];
        if (field && span_u32(bytes, at) != 0) {
            const int64_t value = field_corrected(
                field, field_integer(field, span_sub(bytes, field->offset, field->size)));
            out[count] = (struct packed){field, value, false};
            count += value != 0;
            at = (uint32_t)field->offset + field->size;
        } else {
            at += WORD;
        }
    }
    return count;
}

static size_t read_each_packed(const struct table *table, const struct section *section,
                               struct packed *out)
{
    size_t count = 0;
    for (size_t i = 0; i < table->field_count; i++) {
        const struct field *field = &table->fields[i];
        if (field->pack == PACK_NONE)
            continue;
        const struct span bytes = field_bytes(field, section);
        out[count] = (struct packed){field, field_corrected(field, field_integer(field, bytes)),
                                     !bytes.data};
        count += out[count].value != 0 || out[count].is_absent;
    }
    return count;
}

static struct value read_in_form(const struct field *field, enum form form,
                                 const struct section *section, struct text_space *space)
{
    if (form == FORM_PLAIN || form == FORM_NAME)
        return field_read(field, section, space);
    struct span bytes = form_has_column(form) ? field_bytes(field, section) : (struct span){0};
    if (!bytes.data)
        return value_null();
    if (form == FORM_LABEL)
        return value_integer(field_integer(field, bytes));
    if (form == FORM_CLOCK) {
        const int64_t moment = moment_of_clock(span_u64(bytes, 0));
        return moment < 0 ? value_null() : value_integer(moment);
    }
    while (bytes.size > 0 && span_u8(bytes, bytes.size - 1) == 0)
        bytes.size--;
    space->next += bytes.size;
    return value_text(memmove(space->next - bytes.size, bytes.data, bytes.size), bytes.size);
}

struct row *row_decode(const struct row_plan *plan, const struct section *section,
                       struct text_space *space)
{
    struct row *row = space_take(space, sizeof *row + plan->plain_count * sizeof row->plain[0]);
    struct packed *packed = space_take(space, 0);
    const bool is_complete =
        section->bytes.size >= plan->packed_end && section->version >= plan->packed_version;
    row->plan = plan;
    row->next = NULL;
    row->packed = packed;
    row->packed_count = is_complete ? scan_packed(plan, section->bytes, packed)
                                    : read_each_packed(plan->table, section, packed);
    space_take(space, row->packed_count * sizeof *packed);

    for (size_t i = 0; i < plan->plain_count; i++) {
        const struct field *field = plan->plain[i];
        const struct span bytes = span_sub(section->bytes, field->offset, field->size);
        row->plain[i] = plan->is_bare_number[i] && bytes.data
                            ? value_integer(field_integer(field, bytes))
                            : read_in_form(field, plan->forms[i], section, space);
    }
    for (enum pack pack = PACK_NONE + 1; pack < PACK_COUNT; pack++)
        if (plan->has_pack[pack])
            row->packs[pack] = pack_text(pack, packed, row->packed_count, &space->next);
    return row;
}
