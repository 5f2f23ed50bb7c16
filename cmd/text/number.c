#include "cmd/text/number.h"

#include "cmd/cli/message.h"
#include "parsers/base/clock.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    EXACT_SCALE = 1000000, // Ten to the power of MOST_DECIMALS.
    ROUGH_DECIMALS = 3,
};

double value_as_real(const struct value *value)
{
    if (value->type == VALUE_INTEGER)
        return (double)value->integer;
    return value->type == VALUE_REAL ? value->real : NAN;
}

// Writes scaled / 10^decimals, several times as fast as printf.
static size_t format_scaled(int64_t scaled, int decimals, char out[NUMBER_SIZE])
{
    uint64_t rest = scaled < 0 ? 0 - (uint64_t)scaled : (uint64_t)scaled;
    for (; decimals > 0 && rest % 10 == 0; decimals--)
        rest /= 10;
    char digits[NUMBER_SIZE];
    char *at = digits + sizeof digits;
    for (int place = 1; rest || place <= decimals + 1; place++, rest /= 10) {
        *--at = (char)('0' + rest % 10);
        if (place == decimals)
            *--at = '.';
    }
    if (scaled < 0)
        *--at = '-';
    const size_t length = (size_t)(digits + sizeof digits - at);
    memcpy(out, at, length);
    out[length] = '\0';
    return length;
}

size_t format_number(const struct value *number, char out[NUMBER_SIZE])
{
    if (number->type == VALUE_INTEGER)
        return format_scaled(number->integer, 0, out);
    const double real = number->real;
    const double size = fabs(real);
    if (size < 1e18 && real == trunc(real))
        return format_scaled((int64_t)real, 0, out);
    const double scaled = round(real * EXACT_SCALE);
    if (size < 1e9 && scaled / EXACT_SCALE == real)
        return format_scaled((int64_t)scaled, MOST_DECIMALS, out);
    if (size >= 1e14 && size < 1e30)
        return (size_t)snprintf(out, NUMBER_SIZE, "%.0f", real);
    return (size_t)snprintf(out, NUMBER_SIZE, "%.15g", real);
}

int decimals_to_show(const struct value *number)
{
    if (number->type != VALUE_REAL)
        return 0;
    char text[NUMBER_SIZE];
    format_number(number, text);
    const char *point = strchr(text, '.');
    const int decimals = point ? (int)strlen(point + 1) : 0;
    return decimals <= MOST_DECIMALS ? decimals : ROUGH_DECIMALS;
}

bool moment_of_value(const struct value *value, int64_t *moment)
{
    if (value->type != VALUE_TEXT ||
        (value->length != DATE_LENGTH && value->length != STAMP_SIZE - 1) || value->text[4] != '-')
        return false;
    char stamp[STAMP_SIZE] = "YYYY-MM-DD 00:00:00";
    memcpy(stamp, value->text, value->length);
    int parts[6];
    for (int i = 0; i < 6; i++)
        parts[i] = (int)(strtoul(stamp + (i ? 2 + 3 * i : 0), NULL, 10) % 10000);
    if (parts[0] < 1970 || parts[1] < 1 || parts[1] > 12)
        return false;
    *moment = moment_of_date((struct date){parts[0], parts[1], parts[2]}) + parts[3] * HOUR_US +
              parts[4] * MINUTE_US + parts[5] * SECOND_US;
    char again[STAMP_SIZE];
    format_stamp(*moment, again);
    return strcmp(stamp, again) == 0;
}

void append_number(sqlite3_str *out, const struct value *number)
{
    char text[NUMBER_SIZE];
    sqlite3_str_append(out, text, (int)format_number(number, text));
}

void append_for_people(sqlite3_str *out, const struct value *number, int decimals)
{
    const double size = fabs(value_as_real(number));
    if (number->type == VALUE_INTEGER) {
        sqlite3_str_appendall(out, grouped(number->integer).text);
        sqlite3_str_appendf(out, "%.*s", decimals ? decimals + 1 : 0, ".000000");
    } else if (size < 9e18 && (size == 0 || size >= pow(10, -decimals))) {
        char digits[NUMBER_SIZE], *fraction;
        snprintf(digits, sizeof digits, "%.*f", decimals, size);
        const int64_t whole = strtoll(digits, &fraction, 10);
        sqlite3_str_appendf(out, "%s%s%s", number->real < 0 ? "-" : "", grouped(whole).text,
                            fraction);
    } else if (size >= 1e-9 && size < 1) {
        sqlite3_str_appendf(out, "%!.*f", 1 - (int)floor(log10(size)), number->real);
    } else {
        append_number(out, number);
    }
}
