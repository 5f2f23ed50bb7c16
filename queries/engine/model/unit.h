// The end of a column's name gives its unit.
#pragma once

struct unit {
    const char *suffix, *name, *symbol; // "_us", "microseconds", " µs"
    double microseconds, bytes;         // In one of it, if people would scale it; else 0.
};

// All empty for a plain number.
const struct unit *unit_of(const char *column);
