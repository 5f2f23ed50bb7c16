#include "parsers/input/framings/padding.h"

enum {
    SHORT_PADDING = 4096, // A block of a disk.
    MAX_FIXED_RECORD = 32760,
};

enum dump_part dump_part_after(enum dump_part part, const struct record *record)
{
    if (record->subtype == NO_SUBTYPE && record->type == DUMP_HEADER_TYPE)
        return PART_BODY;
    if (record->subtype == NO_SUBTYPE && record->type == DUMP_HEADER_TYPE + 1)
        return PART_AFTER_TRAILER;
    return part == PART_AFTER_TRAILER ? PART_UNKNOWN : part;
}

static bool fill_a_usual_record(size_t size, uint64_t end)
{
    static const size_t usual[] = {2048,  4096,  6144,  8192,  10240,
                                   27920, 27998, 32756, 32760, 32768};
    for (size_t i = 0; i < COUNT_OF(usual); i++)
        if (size < usual[i] && end % usual[i] == 0)
            return true;
    return false;
}

bool zeros_are_padding(size_t size, uint64_t end, enum dump_part part, bool end_the_file)
{
    if (size <= SHORT_PADDING || fill_a_usual_record(size, end))
        return true;
    if (part == PART_AFTER_TRAILER)
        return end_the_file || size < MAX_FIXED_RECORD;
    return part == PART_UNKNOWN && end_the_file && size < MAX_FIXED_RECORD;
}
