#include "queries/engine/model/unit.h"

#include <string.h>

const struct unit *unit_of(const char *column)
{
    static const struct unit units[] = {
        {"_bytes_per_sec", "bytes a second", " B/s", 0, 1},
        {"_mb_per_sec", "megabytes a second", " MB/s", 0, 0},
        {"_us_per_sec", "microseconds a second", " µs/s", 1, 0},
        {"_per_sec", "a second", "/s", 0, 0},
        {"_per_hour", "an hour", "", 0, 0},
        {"_us", "microseconds", " µs", 1, 0},
        {"_ms", "milliseconds", " ms", 1e3, 0},
        {"_secs", "seconds", " s", 1e6, 0},
        {"_pct", "percent", "%", 0, 0},
        {"_bytes", "bytes", " B", 0, 1},
        {"_kb", "kilobytes", " kB", 0, 0},
        {"_mb", "megabytes", " MB", 0, 0},
        {"", "", "", 0, 0},
    };
    const size_t length = strlen(column);
    const struct unit *unit = units;
    for (; *unit->suffix; unit++) {
        const size_t suffix = strlen(unit->suffix);
        if (strcmp(column, unit->suffix + 1) == 0 ||
            (length > suffix && strcmp(column + length - suffix, unit->suffix) == 0))
            break;
    }
    return unit;
}
