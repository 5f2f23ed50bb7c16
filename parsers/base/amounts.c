#include "parsers/base/amounts.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

struct number_text grouped(int64_t number)
{
    char digits[24];
    const int length = snprintf(digits, sizeof digits, "%" PRId64, number);
    struct number_text result = {{0}};
    for (int i = 0, out = 0; i < length; i++) {
        if (i > (number < 0) && (length - i) % 3 == 0)
            result.text[out++] = ',';
        result.text[out++] = digits[i];
    }
    return result;
}

struct number_text byte_size(double bytes)
{
    static const char *const units[] = {"bytes", "kB", "MB", "GB", "TB"};
    int unit = 0;
    for (; fabs(bytes) >= 999.95 && unit < 4; unit++)
        bytes /= 1000;
    struct number_text result;
    snprintf(result.text, sizeof result.text, "%.*f %s", unit > 0, bytes, units[unit]);
    return result;
}

struct number_text time_span(double microseconds)
{
    static const struct unit {
        const char *name;
        double size, until;
    } units[] = {
        {"µs", 1, 999.5},     {"ms", 1e3, 999.5},   {"s", 1e6, 59.95},
        {"min", 60e6, 59.95}, {"h", 3600e6, 71.95}, {"days", 86400e6, INFINITY},
    };
    const struct unit *unit = units;
    while (isfinite(microseconds) && fabs(microseconds) / unit->size >= unit->until)
        unit++;
    const double number = microseconds / unit->size;
    struct number_text result;
    snprintf(result.text, sizeof result.text, "%.*g %s", fabs(number) < 999.5 ? 3 : 9,
             fabs(number) < 999.5 ? round(100 * number) / 100 : round(number), unit->name);
    return result;
}
