// The bytes of a file, or of the pieces of a split file one after another. "-" is stdin.
#pragma once

#include "parsers/input/spool.h"

struct source {
    FILE *file;
    const char *first; // NULL for a file that the caller has opened.
    char *const *later;
    size_t later_count;
    size_t piece; // The one that is open.
    bool has_pipe;
    struct spool copy; // Of a pipe that may have to be read again.
};

// Fails at once if any piece is missing. Only a source that opened needs closing.
bool source_open(struct source *source, const char *path, char *const *later, size_t later_count,
                 struct error *error);
void source_close(struct source *source);

// "monday.smf", "stdin" or "week.001 to week.004".
void source_name(const struct source *source, char *name, size_t room);

// `size` is 0 only at the end of the last piece.
bool source_read(struct source *source, uint8_t *into, size_t room, size_t *size,
                 struct error *error);

// Makes source_rewind() possible. `so_far` is all that has been read.
bool source_keep(struct source *source, struct span so_far, struct error *error);
bool source_rewind(struct source *source, struct error *error);
