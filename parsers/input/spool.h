// A temporary file, for packed bytes that have to be read out of order or more than once.
#pragma once

#include "parsers/base/error.h"
#include "parsers/base/span.h"

#include <stdio.h>

// Start from {0}.
struct spool {
    FILE *file;
    char path[FILENAME_MAX]; // Empty once it has been removed.
};

bool spool_open(struct spool *spool, struct error *error);

// Leaves the file at its end.
bool spool_append(struct spool *spool, struct span bytes, struct error *error);

// `size` is 0 at the end.
bool spool_read(struct spool *spool, uint8_t *into, size_t room, size_t *size, struct error *error);

void spool_close(struct spool *spool);
