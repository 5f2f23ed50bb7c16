// Tells the user how the reading of dumps is going, for the commands that have no database.
#pragma once

#include "cmd/cli/command.h"
#include "cmd/cli/progress.h"
#include "parsers/input/input.h"

enum {
    DAMAGE_SHOWN = 10
};

struct dump_watch {
    struct progress progress;
    uint64_t bytes_done; // In the files before the one being read.
    char dump_name[512];
    int64_t damages;
    bool has_failed; // A member of an archive should have been a dump.
};

// A sink that shows progress, damage and skipped files; add `dump` and `record`. Their context is
// the watch, so make that the first member of the caller's own state.
struct input_sink watching_sink(struct dump_watch *watch);

enum exit_code watched_exit_code(const struct dump_watch *watch);
