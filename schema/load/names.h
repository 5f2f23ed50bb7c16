// Gives each combination of names its row in a table of names, which the first use adds.
#pragma once

#include "schema/layout.h"
#include "schema/sql.h"

struct names;

struct names *names_open(sqlite3 *db, const struct names_table *table, struct error *error);
bool names_find(struct names *names, const struct value *values, int64_t *id, struct error *error);
void names_close(struct names *names);

// What a combination is known by.
int64_t names_hash(const struct value *values, size_t count);

// Drops those that no row has any longer.
bool names_tidy(sqlite3 *db, struct error *error);
