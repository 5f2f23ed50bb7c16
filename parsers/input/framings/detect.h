// Works out what the bytes of an unpacked stream are.
#pragma once

#include "parsers/input/framings/view.h"
#include "parsers/input/stream.h"

enum content {
    CONTENT_DUMP,
    CONTENT_FOREIGN, // No dump at all.
    CONTENT_ZEROED,  // Nothing but zeros.
    CONTENT_RUINED,  // A dump, or a damaged container, with no sound record.
    CONTENT_REFUSED, // A dump that has to be transferred again or read with another framing.
};

struct detection {
    enum content content;
    struct stack stack;          // Of the first records. Files that were joined may differ.
    bool is_named;               // By the user, so no other is tried.
    char lost_start[FAULT_SIZE]; // Why bytes before the first record were skipped, or empty.
};

// `named` is the framing that the user gave, or FRAMING_AUTO.
// For anything but a dump, `why` gets the cause and what to do.
struct detection detect_dump(struct stream *stream, enum framing named, int ams_type,
                             struct error *why);
