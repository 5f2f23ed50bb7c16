#include "cmd/anonymise/rewriter.h"

#include "parsers/base/clock.h"
#include "parsers/records/decode.h"

bool is_unused(struct span real)
{
    for (size_t i = 0; i < real.size; i++)
        if (real.data[i] & ~EBCDIC_BLANK)
            return false;
    return true;
}

void keep_bytes(struct rewriter *rewriter, struct span real)
{
    if (real.data)
        memcpy(place_of(rewriter, real), real.data, real.size);
}

void keep_bits(struct rewriter *rewriter, struct span real, uint8_t mask)
{
    for (size_t i = 0; i < real.size; i++)
        place_of(rewriter, real)[i] |= real.data[i] & mask;
}

void fill_bytes(struct rewriter *rewriter, struct span real, uint8_t byte)
{
    if (real.data)
        memset(place_of(rewriter, real), byte, real.size);
}

void set_number(struct rewriter *rewriter, struct span real, uint64_t number)
{
    for (size_t i = real.size; i-- > 0; number >>= 8)
        place_of(rewriter, real)[i] = (uint8_t)number;
}

// A clock that means "never" has to go on meaning that.
void shift_clock(struct rewriter *rewriter, struct span real)
{
    const uint64_t clock = span_u64(real, 0);
    const uint64_t shift = (uint64_t)(rewriter->shift_days * DAY_US) * CLOCK_UNITS_PER_US;
    set_number(rewriter, real, moment_of_clock(clock) < 0 ? clock : clock + shift);
}

// Names go by their text rather than their bytes, as they do in a database.
static const char *stand_in_of(struct rewriter *rewriter, struct span real, enum holds holds,
                               size_t width)
{
    char *text = rewriter->text;
    if (holds == HOLDS_SERIAL)
        *format_hex(text, real) = '\0';
    else
        text[ebcdic_decode(&rewriter->codepage, real, text)] = '\0';
    rewriter->stand_ins.real_moment = rewriter->record->moment;
    rewriter->stand_ins.moment = rewriter->record->moment + rewriter->shift_days * DAY_US;
    const char *stand_in = rewriter->has_failed ? NULL
                                                : stand_in_for(&rewriter->stand_ins, holds, text,
                                                               width, rewriter->error);
    rewriter->has_failed = !stand_in;
    return stand_in ? stand_in : "";
}

static void encode(const struct rewriter *rewriter, const char *text, uint8_t *out)
{
    for (; *text; text++)
        *out++ = rewriter->codepage.ebcdic_of[*text & 0x7f];
}

void replace_name(struct rewriter *rewriter, struct span real, enum holds holds)
{
    if (is_unused(real)) {
        keep_bytes(rewriter, real);
        return;
    }
    fill_bytes(rewriter, real, EBCDIC_BLANK);
    encode(rewriter, stand_in_of(rewriter, real, holds, real.size), place_of(rewriter, real));
}

size_t append_zeros(struct rewriter *rewriter, size_t count)
{
    if (rewriter->size + count <= RECORD_MAX_SIZE)
        memset(rewriter->bytes + rewriter->size, 0, count);
    rewriter->size += count;
    return count;
}

size_t append_stand_in(struct rewriter *rewriter, struct span real, enum holds holds)
{
    const char *stand_in = stand_in_of(rewriter, real, holds, STAND_IN_MAX);
    const size_t length = append_zeros(rewriter, strlen(stand_in));
    if (rewriter->size <= RECORD_MAX_SIZE)
        encode(rewriter, stand_in, rewriter->bytes + rewriter->size - length);
    return length;
}
