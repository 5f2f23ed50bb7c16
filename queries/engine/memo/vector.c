#include "queries/engine/memo/vector.h"

#include "parsers/base/array.h"

#include <stdlib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#define LARGEST_EXACT 9e15

static uint64_t cell_of_double(double number)
{
    uint64_t cell;
    memcpy(&cell, &number, sizeof cell);
    return cell;
}

static void set_cell(void *cells, size_t width, size_t row, uint64_t cell)
{
    if (width == 1)
        ((uint8_t *)cells)[row] = (uint8_t)cell;
    else if (width == 2)
        ((uint16_t *)cells)[row] = (uint16_t)cell;
    else if (width == 4)
        ((uint32_t *)cells)[row] = (uint32_t)cell;
    else
        ((uint64_t *)cells)[row] = cell;
}

static size_t width_of(uint64_t cell)
{
    return cell > UINT16_MAX ? 4 : cell > UINT8_MAX ? 2 : 1;
}

static bool make_room(struct vector *vector, size_t width)
{
    const size_t capacity =
        vector->count < vector->capacity ? vector->capacity : vector->count * 3 / 2 + 256;
    width = width > vector->width ? width : vector->width;
    width = width > width_of(vector->only_cell) ? width : width_of(vector->only_cell);
    void *cells = realloc(vector->cells, capacity * width);
    if (!cells)
        return false;
    vector->cells = cells;
    for (size_t row = vector->count; width > vector->width && row-- > 0;)
        set_cell(cells, width, row,
                 width == sizeof(double) ? cell_of_double(vector_number(vector, row))
                                         : vector_cell(vector, row));
    vector->width = width;
    vector->capacity = capacity;
    return true;
}

static uint32_t *slot_of(const struct vector *vector, const char *text, size_t length)
{
    for (size_t at = XXH3_64bits(text, length);; at++) {
        uint32_t *slot = &vector->slots[at & (vector->slot_count - 1)];
        const char *other = *slot ? vector->letters + *slot - 1 : NULL;
        if (!other || (strncmp(other, text, length) == 0 && !other[length]))
            return slot;
    }
}

static bool add_slots(struct vector *vector)
{
    free(vector->slots);
    vector->slot_count = vector->slot_count ? 4 * vector->slot_count : 64;
    vector->slots = calloc(vector->slot_count, sizeof *vector->slots);
    for (size_t at = 0; vector->slots && at < vector->letter_count;) {
        const size_t length = strlen(vector->letters + at);
        *slot_of(vector, vector->letters + at, length) = (uint32_t)at + 1;
        at += length + 1;
    }
    return vector->slots;
}

// 0 on failure.
static uint64_t cell_of_text(struct vector *vector, struct value value)
{
    if (memchr(value.text, 0, value.length) ||
        (2 * vector->text_count >= vector->slot_count && !add_slots(vector)))
        return 0;
    uint32_t *slot = slot_of(vector, value.text, value.length);
    if (*slot || !ARRAY_RESERVE(vector->letters, vector->letter_capacity,
                                vector->letter_count + value.length + 1))
        return *slot;
    memcpy(vector->letters + vector->letter_count, value.text, value.length);
    vector->letters[vector->letter_count + value.length] = '\0';
    *slot = (uint32_t)vector->letter_count + 1;
    vector->letter_count += value.length + 1;
    vector->text_count++;
    return *slot;
}

bool vector_add(struct vector *vector, struct value value)
{
    const bool is_text = value.type == VALUE_TEXT;
    const double number = value.type == VALUE_INTEGER ? (double)value.integer
                          : value.type == VALUE_REAL  ? value.real + 0.0
                                                      : NAN;
    if ((value.type && vector->type && is_text != (vector->type == VALUE_TEXT)) ||
        (value.type == VALUE_INTEGER && fabs(number) > LARGEST_EXACT))
        return false;
    vector->type = value.type > vector->type ? value.type : vector->type;
    const bool is_small = number >= 0 && number < UINT32_MAX && number == (uint32_t)number;
    const uint64_t cell = is_text    ? cell_of_text(vector, value)
                          : is_small ? (uint64_t)number + 1
                                     : 0;
    const size_t width = !is_small && !isnan(number) ? sizeof(double) : width_of(cell);
    if (is_text && !cell)
        return false;
    if (vector->width == 0 && width < sizeof(double) &&
        (vector->count == 0 || cell == vector->only_cell)) {
        vector->only_cell = (uint32_t)cell;
        vector->count++;
        return true;
    }
    if ((vector->count >= vector->capacity || width > vector->width) && !make_room(vector, width))
        return false;
    set_cell(vector->cells, vector->width, vector->count++,
             vector->width == sizeof(double) ? cell_of_double(number) : cell);
    return true;
}

void vector_finish(struct vector *vector)
{
    free(vector->slots);
    vector->slots = NULL;
    vector->slot_count = 0;
    void *cells = vector->width ? realloc(vector->cells, vector->count * vector->width) : NULL;
    vector->cells = cells ? cells : vector->cells;
    vector->capacity = vector->count;
}

size_t vector_bytes(const struct vector *vector)
{
    return vector->count * vector->width + vector->letter_count +
           vector->slot_count * sizeof *vector->slots;
}

void vector_free(struct vector *vector)
{
    free(vector->cells);
    free(vector->letters);
    free(vector->slots);
}
