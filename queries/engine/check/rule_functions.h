// The SQL functions that rules may use. docs/own-sql.md lists them.
#pragma once

#include "schema/sql.h"

// The type under which a `struct shift` is bound to :shift.
#define SHIFT_POINTER "shift"

bool rule_functions_register(sqlite3 *db, struct error *error);
