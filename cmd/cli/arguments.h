// A parsed command line. Options are asked for by their long name.
#pragma once

#include "cmd/cli/command.h"

#include <stdint.h>

struct given_option {
    const struct option_spec *spec;
    const char *value; // "" for a flag.
};

struct arguments {
    const struct command *command;
    struct given_option *options; // In the order given.
    size_t option_count;
    char **operands;
    size_t operand_count;
};

// argv[0] is passed over. Free the result whether or not this succeeds.
bool arguments_parse(const struct command *command, int argc, char **argv,
                     struct arguments *arguments, struct error *error);
void arguments_free(struct arguments *arguments);

// The last value given, or NULL.
const char *argument(const struct arguments *arguments, const char *name);

// Steps through a repeated option. Start with *position at 0; NULL is the end.
const char *argument_next(const struct arguments *arguments, const char *name, size_t *position);

// All of its values, each followed by a comma. Free it with sqlite3_free(); NULL if memory fails.
char *argument_joined(const struct arguments *arguments, const char *name);

// These leave the result alone when the option is not given. A choice is its position among those
// in the option's declaration ("db2|mysql"), matched in any letter case.
bool argument_integer(const struct arguments *arguments, const char *name, int64_t min, int64_t max,
                      int64_t *value, struct error *error);
bool argument_choice(const struct arguments *arguments, const char *name, int *choice,
                     struct error *error);

// The command's options, its own and then the general ones; NULL past the end. Of two with one name
// the first counts, so that a command can give a shared option more choices.
const struct option_spec *command_option(const struct command *command, size_t index);
