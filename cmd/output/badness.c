#include "cmd/output/badness.h"

#include "cmd/output/rows.h"
#include "cmd/text/number.h"

#include <math.h>
#include <stdio.h>

static bool is_suspect(const struct suspects *suspects, const struct value *name)
{
    const uint64_t hash = value_hash(name, 0);
    for (size_t i = 0; i < suspects->count; i++)
        if (suspects->hashes[i] == hash)
            return true;
    return false;
}

void suspects_add(struct suspects *suspects, const char *name)
{
    const struct value value = value_string(name);
    if (value.length > 0 && suspects->count < MOST_SUSPECTS && !is_suspect(suspects, &value))
        suspects->hashes[suspects->count++] = value_hash(&value, 0);
}

struct judge judge_of(const struct sheet *sheet, const struct suspects *suspects)
{
    return (struct judge){sheet, suspects, sheet_find_column(sheet, "period"),
                          sheet_rank_column(sheet)};
}

uint64_t row_object(const struct judge *judge, const struct value *values)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < judge->sheet->column_count; i++)
        if (names_object(judge, i))
            hash = value_hash(&values[i], hash);
    return hash;
}

// A finding about a queue manager does not name each of its queues and pools.
bool names_suspect(const struct judge *judge, const struct value *values)
{
    bool is_last_key = true;
    for (size_t i = judge->sheet->column_count; i-- > 0;) {
        if (!names_object(judge, i))
            continue;
        if (is_suspect(judge->suspects, &values[i]) &&
            (is_last_key || strcmp(judge->sheet->columns[i].name, "qmgr") != 0))
            return true;
        is_last_key = false;
    }
    return false;
}

double row_badness(const struct judge *judge, const struct value *values)
{
    const double rank =
        judge->rank_column == NO_COLUMN ? NAN : value_as_real(&values[judge->rank_column]);
    if (isnan(rank))
        return -INFINITY;
    const double badness = judge->sheet->lowest_is_worst ? -rank : rank;
    // asinh keeps the order, and brings any finite number within 711 of zero.
    return judge->suspects->count ? asinh(badness) + 2000 * names_suspect(judge, values) : badness;
}

struct criterion judge_criterion(const struct judge *judge)
{
    struct criterion criterion = {"that come first"};
    if (judge->rank_column != NO_COLUMN)
        snprintf(criterion.text, sizeof criterion.text, "%swith the %s %.64s",
                 judge->suspects->count ? "that findings name, then those " : "",
                 judge->sheet->lowest_is_worst ? "lowest" : "highest",
                 judge->sheet->columns[judge->rank_column].name);
    return criterion;
}
