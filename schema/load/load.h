// Loading a file into the database, in one transaction: all of it or, on failure, none.
#pragma once

#include "parsers/input/input.h"
#include "schema/sql.h"

struct load_options {
    struct input_options input;
    int ccsid;
    bool strict; // Damage fails the file.
};

struct load_listener {
    void *context;
    // Called several times a second. Returning false abandons the file.
    bool (*progress)(void *context, uint64_t bytes_read);
    // A member of an archive, or a file in a folder, that is no dump.
    void (*skipped)(void *context, const char *name, const char *reason);
    // A member of an archive that should be a dump, but is none. The others are still loaded.
    void (*failed)(void *context, const char *name, const char *reason);
    // Called when an abandoned file has been rolled back, before waiting for a reader that may be
    // stuck on a pipe.
    void (*abandoned)(void *context);
};

// Where the file's account is, in the tables dumps, notices and problems.
struct load_result {
    int64_t first_dump_id, last_dump_id;
    uint64_t bytes_read;
};

bool load_file(sqlite3 *db, const char *path, const struct load_options *options,
               const struct load_listener *listener, struct load_result *result,
               struct error *error);
