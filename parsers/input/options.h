// How a file is to be read.
#pragma once

#include "parsers/input/framings/framing.h"

#include <stddef.h>

struct input_options {
    enum framing framing;
    int ams_type;
    // A file that is no dump at all goes to the sink's `skipped` and is no failure. It is for
    // files that were found in a folder rather than named. It spares no X.smf, and no zeroed file.
    bool may_skip;
    // The rest of a file that was split. input_read() reads them after its `path`, as one file.
    char *const *later_pieces;
    size_t later_piece_count;
};
