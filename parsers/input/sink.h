// Where the reading of a file sends what it finds.
#pragma once

#include "parsers/records/record.h"

// A stretch that yielded no record. Offsets count the bytes of the dump after unpacking. The length
// is 0 when a container reports a fault between two sound records.
struct damage {
    uint64_t offset, length;
    const char *reason;
};

// What is passed is valid only during the call. Returning false stops the reading.
struct input_sink {
    void *context;
    // A dump starts: the file itself, or a member of an archive ("week.zip!monday.smf").
    // `form` lists its containers and framing, outermost first: "gzip, rdw".
    bool (*dump)(void *context, const char *name, const char *form, struct error *error);
    // Every sound record, decodable or not.
    bool (*record)(void *context, const struct record *record, uint64_t offset,
                   struct error *error);
    // Belongs to the dump that started last.
    bool (*damage)(void *context, const struct damage *damage, struct error *error);
    // Bytes of the file read so far, before unpacking. May be NULL.
    void (*progress)(void *context, uint64_t bytes);
    // A member of an archive, or a file under `may_skip`, that is no dump. May be NULL.
    void (*skipped)(void *context, const char *name, const char *reason);
    // A member that should be a dump, but is none. The others are still read, and the command has
    // to fail, as it does for such a file in a folder. May be NULL.
    void (*failed)(void *context, const char *name, const char *reason);
    // A checksum has failed. Forget every dump, record and damage of this file: they are given
    // again, without the spoiled records. If this is NULL, checksums are tried in a reading of
    // their own, before anything is given.
    bool (*restart)(void *context, struct error *error);
};
