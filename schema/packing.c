#include "schema/packing.h"

#include <stdio.h>

enum {
    FIRST_KEY = 0x100
};

const char *const pack_columns[PACK_COUNT] = {
    [PACK_RARE] = "PACKED_RARE",
    [PACK_CF] = "PACKED_CF",
    [PACK_LATCHES] = "PACKED_LATCHES",
};

// Offsets are multiples of four, and below 4096.
struct pack_key pack_key(uint16_t offset)
{
    const unsigned code = FIRST_KEY + offset / 4U;
    return (struct pack_key){{(char)(0xC0 | code >> 6), (char)(0x80 | (code & 0x3F))}};
}

struct value pack_text(enum pack pack, const struct packed *entries, size_t count, char **space)
{
    char *start = *space;
    char *out = start;
    for (const struct packed *entry = entries; entry < entries + count; entry++) {
        if (entry->field->pack != pack)
            continue;
        memcpy(out, pack_key(entry->field->offset).text, PACK_KEY_SIZE);
        out += PACK_KEY_SIZE;
        if (entry->is_absent)
            *out++ = '?';
        else
            out = put_number(out, entry->value);
    }
    *space = out;
    return value_text(start, (size_t)(out - start));
}

// strtoll() would take most of the time of a report that reads packs.
static int64_t take_number(const char **text)
{
    const bool is_negative = **text == '-';
    uint64_t number = 0;
    for (*text += is_negative; **text >= '0' && **text <= '9'; ++*text)
        number = 10 * number + (uint64_t)(**text - '0');
    return (int64_t)(is_negative ? -number : number);
}

static struct value take_value(const char **text)
{
    const bool is_absent = **text == '?';
    *text += is_absent;
    return is_absent ? value_null() : value_integer(take_number(text));
}

bool pack_next(const char **text, uint16_t *offset, struct value *value)
{
    const unsigned char *key = (const unsigned char *)*text;
    if (key[0] < 0xC0 || !key[1])
        return false;
    *offset = (uint16_t)(4 * (((key[0] & 0x1F) << 6 | (key[1] & 0x3F)) - FIRST_KEY));
    *text += PACK_KEY_SIZE;
    *value = take_value(text);
    return true;
}

struct value pack_find(const char *text, uint16_t offset)
{
    const struct pack_key key = pack_key(offset);
    for (const char *at = text; (at = strchr(at, key.text[1])); at++) {
        if (at == text || at[-1] != key.text[0])
            continue;
        at++;
        return take_value(&at);
    }
    return value_integer(0);
}

// Views hold this some thousand times, and every client parses them all on opening the database.
// So it has as few terms as it can. Where the key is missing it casts the whole pack, which is 0.
void append_pack_value(sqlite3_str *sql, enum pack pack, const char *key, const char *absent_key)
{
    const char *column = pack_columns[pack];
    sqlite3_str_appendf(sql, "CAST(iif(instr(%s,%s),NULL,substr(%s,instr(%s,%s)+1))AS INTEGER)",
                        column, absent_key, column, column, key);
}

void append_stored_field(sqlite3_str *sql, const struct field *field)
{
    char key[8];
    char absent_key[8];
    if (field->pack == PACK_NONE) {
        sqlite3_str_appendf(sql, "t.\"%w\"", field->column);
        return;
    }
    snprintf(key, sizeof key, "'%s'", pack_key(field->offset).text);
    snprintf(absent_key, sizeof absent_key, "'%s?'", pack_key(field->offset).text);
    append_pack_value(sql, field->pack, key, absent_key);
}
