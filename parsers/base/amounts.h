// Numbers, sizes and times as people say them. The text is in the returned struct:
// `grouped(1234).text` is "1,234".
#pragma once

#include <stdint.h>

struct number_text {
    char text[32];
};

struct number_text grouped(int64_t number);

// "512 bytes", "2.7 MB"
struct number_text byte_size(double bytes);

// Three digits at most, in the unit that suits: "850 µs", "1.5 ms", "15 min", "22.6 h", "9 days".
struct number_text time_span(double microseconds);

// The "s" of a plural, or "".
static inline const char *plural(int64_t count)
{
    return count == 1 ? "" : "s";
}
