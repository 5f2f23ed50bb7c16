// The job's three folders.
#pragma once

#include "cmd/cli/wildcards.h"
#include "cmd/nightly/job.h"

// Adds the paths in a folder that are not hidden, in order of name. A missing folder has none.
bool list_entries(const char *folder, struct names *paths, struct error *error);

// The day that the name of such a path starts with; false if it starts with none.
bool day_of_entry(const char *path, int64_t *day);

// Makes the folders, and waits until no other run is using them.
bool take_folders(struct error *error);

// Moves it to a folder of loaded/ that is named by the time, and never over another file.
bool shelve(const char *path, struct error *error);

// Removes what is named by a day before that one.
bool clear_before(const char *folder, int64_t first_kept, struct error *error);
