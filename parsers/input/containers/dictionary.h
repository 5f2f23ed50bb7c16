// A file names the size of the dictionary that it takes to unpack it, which could be gigabytes.
#pragma once

#include "parsers/input/stream.h"

#include <stdio.h>

enum {
    MAX_DICTIONARY_SIZE = 128 * 1024 * 1024
};

#define DICTIONARY_UNKNOWN UINT64_MAX

// Gives up on the file.
void refuse_dictionary(struct stream *stream, const char *format);

// `method` is libarchive's name for the member's format, and `packed` is the start of its data.
uint64_t zip_dictionary_size(const char *method, struct span packed);

// The most that any part of the archive takes, as far as its directory can be read. It rewinds.
uint64_t seven_zip_dictionary_size(FILE *file);
