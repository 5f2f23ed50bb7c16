// From a file, in whatever form it arrived, to checked records.
#pragma once

#include "parsers/input/options.h"
#include "parsers/input/sink.h"

#include <stdio.h>

// Reads one file ("-" is stdin). Damage goes to the sink and is no failure. A file that cannot be
// read, or that is no dump, fails with an error that names it and the cause.
bool input_read(const char *path, const struct input_options *options,
                const struct input_sink *sink, struct error *error);

// The same for one file that is open already. It has to be seekable, and is not closed.
bool input_read_file(FILE *file, const char *name, const struct input_options *options,
                     const struct input_sink *sink, struct error *error);

struct input_file {
    char *path;
    uint64_t size; // 0 if unknown, as for a pipe.
    bool in_folder;
};

// Start from {0}.
struct input_files {
    struct input_file *items;
    size_t count, capacity;
};

// Adds `path`, or if it is a folder the files in it and below it, sorted by name and without hidden
// ones. A folder with no files fails; a missing file is left for input_read() to report. A failure
// adds nothing.
bool input_files_add(struct input_files *files, const char *path, struct error *error);
void input_files_free(struct input_files *files);

uint64_t input_files_size(const struct input_files *files);
