// The news that is being sent, as one mail: its subject, a blank line, and its text.
#pragma once

#include "schema/sql.h"

// Appends nothing if there is none.
bool compose_mail(sqlite3 *db, sqlite3_str *mail, struct error *error);
