// A column of numbers or of text in memory, with as few bytes to a cell as its values allow.
#pragma once

#include "parsers/base/value.h"

#include <math.h>
#include <stdbool.h>

// Start from {0}. A cell is 0 for NULL, or else one more than a whole number or than the place of a
// text. Once a number does not fit that, every cell is a double, with NAN for NULL.
struct vector {
    enum value_type type; // Of all its values; VALUE_REAL if any is.
    size_t width, count, capacity;
    void *cells;
    uint32_t only_cell; // While all are the same, the width is 0.

    char *letters; // Each different text, with a zero after it.
    size_t letter_count, letter_capacity;
    uint32_t *slots; // A hash table of cells, while the vector is filled.
    size_t slot_count, text_count;
};

// False if memory fails, or if the value is unlike the others or would not be exact.
bool vector_add(struct vector *vector, struct value value);
void vector_finish(struct vector *vector);
size_t vector_bytes(const struct vector *vector);
void vector_free(struct vector *vector);

// Equal for equal values. It is 0 for NULL unless the cells are doubles.
static inline uint64_t vector_cell(const struct vector *vector, size_t row)
{
    return vector->width == 0   ? vector->only_cell
           : vector->width == 1 ? ((const uint8_t *)vector->cells)[row]
           : vector->width == 2 ? ((const uint16_t *)vector->cells)[row]
           : vector->width == 4 ? ((const uint32_t *)vector->cells)[row]
                                : ((const uint64_t *)vector->cells)[row];
}

// NAN for NULL.
static inline double vector_number(const struct vector *vector, size_t row)
{
    const uint64_t cell = vector_cell(vector, row);
    double number;
    memcpy(&number, &cell, sizeof number);
    return vector->width == sizeof number ? number : cell ? (double)(cell - 1) : NAN;
}

// NULL for NULL.
static inline const char *vector_text(const struct vector *vector, size_t row)
{
    const uint64_t cell = vector_cell(vector, row);
    return cell ? vector->letters + cell - 1 : NULL;
}
