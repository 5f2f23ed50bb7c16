// How a compact shape lies in its physical table, and the views that give it its columns again.
//
// Users join on correlators and times, and SQLite can index only what is stored, so those stay
// text. It also cannot flatten a join into the right side of a LEFT JOIN, and would work out all of
// a view's rows there, so WQ, WTAS and WTID each read one table.
#pragma once

#include "schema/shape.h"

enum form {
    FORM_PLAIN,
    FORM_CLOCK,  // A date, stored with its time as a moment.
    FORM_BYTES,  // Hexadecimal digits, stored as a blob with no zeros at its end.
    FORM_LABEL,  // A label, stored as its number.
    FORM_REPEAT, // NULL where it is the same as repeated_field().
    // The rest have no column of their own.
    FORM_CLOCK_TIME,
    FORM_HEADER, // In packed_headers, once for its record.
    FORM_NAME,   // In a table of names, once for all the rows that have the same ones.
    FORM_KEY,    // The same as the primary key.
    FORM_TASK,   // Of WTAS: the same as its WTID has, with which it shares a row.
    FORM_PACKED,
};

enum form form_of(const struct shape *shape, const struct field *field);

const struct field *repeated_field(const struct field *field);

static inline bool form_has_column(enum form form)
{
    return form <= FORM_REPEAT;
}

#define HEADERS_TABLE "packed_headers"
#define NAMES_ID "NAMES_ID"

enum {
    MAX_NAME_FIELDS = 24
};

// Those of FORM_NAME, and WTID's header too, since the totals of tasks share its names.
bool is_name(const struct shape *shape, const struct field *field);

// Where a shape's names are.
struct names_table {
    char name[40];
    size_t count; // 0 if it has none.
    const struct field *fields[MAX_NAME_FIELDS];
};
struct names_table names_table_of(const struct shape *shape);

bool shape_has_form(const struct shape *shape, enum form form);

// The physical table's columns: those of the fields that have one, NAMES_ID, and the packs. WTAS's
// follow those of WTID, and are NULL where overflow records have lost their task.
int physical_columns(const struct shape *shape, const char **names);

// The statements that create what a shape needs, each starting a line.
void append_create_shape(sqlite3_str *sql, const struct shape *shape);
void append_create_headers(sqlite3_str *sql);

enum decoding {
    DECODE_NOTHING, // Both columns of a clock have its moment, bytes are a blob, and a label is its
                    // number.
    DECODE_ALL_BUT_PACKS,
    DECODE_ALL,
};
void append_shape_select(sqlite3_str *sql, const struct shape *shape, enum decoding decoding);

// What DECODE_ALL_BUT_PACKS would have given for a value of DECODE_NOTHING.
struct value decoded_value(const struct field *field, enum form form, struct value value,
                           struct text_space *space);
