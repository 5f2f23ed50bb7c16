// Signs of loss at the end of an archive, which libarchive passes over. Each of these takes the
// unpacked stream, with its packed one at the first byte that libarchive had no use for.
#pragma once

#include "parsers/input/stream.h"

bool is_tar_header(struct span bytes);

// Faults if anything but padding follows, such as another file.
void check_rest(struct stream *stream, const char *format);

// The directory still lists a file whose header is damaged. `found` counts folders and links too.
void check_zip_directory(struct stream *stream, size_t found);

// Whether a member failed at that offset for want of bytes. Otherwise it is corrupt.
bool zip_is_cut_at(const struct stream *packed, uint64_t offset);

// Goes past the zeros that end a tar, to the next header if there is one. The tar started at
// `start` and the zeros at `gap`. Gives their number if they are a zeroed member, and else 0.
uint64_t pass_tar_end(struct stream *stream, uint64_t start, uint64_t gap);
