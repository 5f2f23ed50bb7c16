// One reading of a file: it opens the containers, one inside another, down to the dumps.
#pragma once

#include "parsers/input/options.h"
#include "parsers/input/sink.h"
#include "parsers/input/source.h"
#include "parsers/input/spoils.h"

enum {
    MAX_NESTING = 5,
    NAME_SIZE = 4096,
};

enum purpose {
    PURPOSE_GIVE,         // Records go to the sink.
    PURPOSE_GIVE_IF_BARE, // The same, unless the file is in a container. Then as the next.
    PURPOSE_CHECK,        // Only checksums are tried, and the sink is told of nothing but progress.
};

struct reading {
    struct source *source;
    const char *name;
    const struct input_options *options;
    const struct input_sink *sink;
    enum purpose purpose; // The reading turns PURPOSE_GIVE_IF_BARE into one of the others.
    bool is_repeated;     // The sink knows what is skipped already.
    struct spoils spoils[MAX_NESTING];
};

// The source is at its start, and can be rewound afterwards if the file is in a container.
bool read_once(struct reading *reading, struct error *error);
