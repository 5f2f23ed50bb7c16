// Everything that goes to stderr.
#pragma once

#include "cmd/cli/command.h"
#include "parsers/base/amounts.h"

#include <sqlite3.h>
#include <stdint.h>
#include <stdio.h>

void message_set_quiet(bool quiet);
bool message_is_quiet(void);

// One line after "smfq: ". Control characters in it are shown as '?'. --quiet silences notes.
void note(const char *format, ...) PRINTF_LIKE(1);
void warn(const char *format, ...) PRINTF_LIKE(1);

// From now on each warning is also appended to `copy`, as a line. NULL ends that.
void message_copy_warnings(sqlite3_str *copy);

// For what many statements of one command may each have to say.
void warn_once(const char *message);

// Prints the error and its hint, and gives the exit code that goes with it.
enum exit_code exit_with(const struct error *error);

// Whether to use colour there: a terminal, and no NO_COLOR.
bool wants_colour(FILE *stream);
