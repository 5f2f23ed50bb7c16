// The rules file: a CSV that changes thresholds, and silences rules or objects.
#pragma once

#include "cmd/cli/arguments.h"
#include "cmd/cli/csv_file.h"
#include "cmd/output/output.h"
#include "queries/engine/check/rulebook.h"

// The rulebook then borrows text from `file`. Free that whether or not this succeeds.
bool read_rule_settings(const char *path, struct csv_file *file, struct rulebook *rulebook,
                        struct error *error);

// Every setting in force, as one sheet in the form that read_rule_settings() takes.
bool write_rule_settings(const struct rulebook *rulebook, struct output *output,
                         struct error *error);

// Passes over the rules that no --rule names, if there is one.
bool choose_rules(const struct arguments *arguments, struct rulebook *rulebook,
                  struct error *error);
