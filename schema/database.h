// Opening, creating and upgrading the database.
#pragma once

#include "parsers/base/embedded.h"
#include "schema/sharing.h"

enum {
    APPLICATION_ID = 0x534d4651 // "SMFQ"
};

// Opens for writing where the file allows it, since even a reader may have to roll back a load
// that was killed, or to upgrade the format. A foreign or newer database is refused untouched.
// `say`, if not NULL, is told of an upgrade.
sqlite3 *database_open(const char *path, enum access access, wait_function *wait,
                       void (*say)(const char *message), struct error *error);

// Takes the database to format version 1 + the number of migrations, all at once or not at all.
bool database_migrate(sqlite3 *db, const struct embedded_set *migrations,
                      void (*say)(const char *message), struct error *error);
