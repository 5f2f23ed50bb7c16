// Chooses what stands for a name. Stand-ins are numbered in the order in which names are met, so
// nothing about a name can be worked out from its number.
#pragma once

#include "cmd/anonymise/name_table.h"

enum form {
    FORM_4, // Fits the field of a queue manager or a transaction.
    FORM_8, // Fits that of a job or a user.
    FORM_LONG,
    FORM_SUFFIX, // A dynamic queue's digits, or a port.
    FORM_COUNT,
};

struct name_kind {
    const char *noun;
    const char *prefixes[FORM_SUFFIX];
};

// HOLDS_UNDECLARED has no noun.
extern const struct name_kind name_kinds[NAME_KIND_COUNT];

// Start from {0}, and free `names`.
struct stand_ins {
    struct name_table names;
    uint32_t last_number[NAME_KIND_COUNT][FORM_COUNT];
    int64_t real_moment, moment; // Of the record that is being copied, and of its copy.
};

// At most `width` characters to put in a field that holds this text: the text itself if it is a
// common word, or else its stand-in. NULL on failure.
const char *stand_in_for(struct stand_ins *stand_ins, enum holds holds, const char *real,
                         size_t width, struct error *error);
