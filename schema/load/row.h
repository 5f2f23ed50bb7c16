// A section decoded into the form in which it is stored.
#pragma once

#include "schema/layout.h"
#include "schema/packing.h"

enum {
    PLAN_MAX_WORDS = 1024,
    // What row_decode() may use of its space.
    ROW_SPACE_MAX = ROW_TEXT_MAX + SHAPE_MAX_FIELDS * (sizeof(struct packed) + PACKED_TEXT_MAX),
};

// What is worked out once for each table.
struct row_plan {
    const struct table *table;
    size_t index; // In `tables`.
    size_t plain_count;
    const struct field *plain[SHAPE_MAX_FIELDS]; // Those that are not packed.
    bool is_bare_number[SHAPE_MAX_FIELDS];       // For each of those: it has no special case.
    enum form forms[SHAPE_MAX_FIELDS];
    bool has_pack[PACK_COUNT];
    // A section this long, of this version, has every packed field.
    uint32_t packed_end, packed_version;
    const struct field *packed_at[PLAN_MAX_WORDS]; // By 4-byte word of the section.
};

struct row {
    const struct row_plan *plan;
    struct row *next; // For whoever keeps a list.
    const struct packed *packed;
    size_t packed_count;
    struct value packs[PACK_COUNT];
    struct value plain[];
};

void row_plan_init(struct row_plan *plan, const struct table *table);

// Where a stored column's value comes from.
struct feeder {
    enum origin {
        FROM_OWN, // The caller works it out.
        FROM_HEADER,
        FROM_ROW,
    } origin;
    size_t position; // Among the header's values, or in `plain`.
};
struct feeder row_plan_feeder(const struct row_plan *plan, const struct field *field);

// Where a field's value is in `plain`.
size_t row_plan_position(const struct row_plan *plan, const struct field *field);

// The packed field at that offset, or NULL.
const struct field *row_plan_packed_at(const struct row_plan *plan, uint16_t offset);

// The entries in the texts of a row's packs, joined. Gives their number.
size_t packs_read(const struct row_plan *plan, const char *text,
                  struct packed entries[SHAPE_MAX_FIELDS]);

// Aligned room for a struct.
void *space_take(struct text_space *space, size_t size);

// The row and everything that it points to are put in the space.
struct row *row_decode(const struct row_plan *plan, const struct section *section,
                       struct text_space *space);
