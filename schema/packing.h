// Integer fields that are mostly zero share one text column, because SQLite's cost is per column.
// Each field that is not zero is one character, which stands for its offset, and then its digits.
// A "?" in their place says that the record lacks the field. Core SQL can read it.
#pragma once

#include "parsers/base/value.h"
#include "parsers/records/field.h"

#include <sqlite3.h>

extern const char *const pack_columns[PACK_COUNT];

// A packed field that is not zero.
struct packed {
    const struct field *field;
    int64_t value;
    bool is_absent;
};

enum {
    PACK_KEY_SIZE = 2,
    PACKED_TEXT_MAX = PACK_KEY_SIZE + sizeof "-9223372036854775808", // For each entry.
};

// The character for an offset, in UTF-8.
struct pack_key {
    char text[PACK_KEY_SIZE + 1];
};
struct pack_key pack_key(uint16_t offset);

// The text of one pack, from those of the entries that belong to it. Advances *space.
struct value pack_text(enum pack pack, const struct packed *entries, size_t count, char **space);

// Reads the next entry of a pack's text and advances *text; false at the end.
bool pack_next(const char **text, uint16_t *offset, struct value *value);

// The value of the field at that offset.
struct value pack_find(const char *text, uint16_t offset);

// Appends SQL for a field's value, packed or not, in the stored table that has the alias `t`.
void append_stored_field(sqlite3_str *sql, const struct field *field);

// Appends SQL for the value that a pack holds under a key. The keys are SQL too, for a field's
// character without and with a "?".
void append_pack_value(sqlite3_str *sql, enum pack pack, const char *key, const char *absent_key);
