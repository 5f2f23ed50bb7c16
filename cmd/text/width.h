// The room that text takes on a terminal.
#pragma once

#include <stdint.h>
#include <stdio.h>

// In columns of a terminal.
int width_of(const char *text, size_t length);

// The bytes of `text` that go on this line: up to the last `separator` that fits.
size_t line_length(const char *text, int width, char separator);

// $COLUMNS, or else the terminal's width; 0 for a file, or if it is unknown.
int stream_width(FILE *stream);
