// Which object a row of a time series is about, and how bad the row is. Charts and shortened
// tables keep the worst.
#pragma once

#include "cmd/output/sheet.h"

enum {
    MOST_SUSPECTS = 64
};

// The objects that findings name. A row with such a key outranks the rest, so that a queue with one
// empty get cannot crowd out one with millions. Start from {0}.
struct suspects {
    uint64_t hashes[MOST_SUSPECTS];
    size_t count;
};

// Does nothing once there are enough.
void suspects_add(struct suspects *suspects, const char *name);

struct judge {
    const struct sheet *sheet;
    const struct suspects *suspects;
    size_t period_column, rank_column;
};

struct judge judge_of(const struct sheet *sheet, const struct suspects *suspects);

static inline bool names_object(const struct judge *judge, size_t column)
{
    return judge->sheet->columns[column].role == ROLE_KEY && column != judge->period_column;
}

// A hash of its keys, other than the period.
uint64_t row_object(const struct judge *judge, const struct value *values);

// Whether a finding names one of its keys.
bool names_suspect(const struct judge *judge, const struct value *values);

// The higher, the worse; never NAN.
double row_badness(const struct judge *judge, const struct value *values);

// "with the highest cpu_us"
struct criterion {
    char text[128];
};
struct criterion judge_criterion(const struct judge *judge);
