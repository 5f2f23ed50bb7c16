// Sums the detail by hour and by day, as the declarations of its columns say.
#pragma once

#include "schema/sql.h"
#include "schema/stores.h"

struct summary;

// Calls summary_add() for each column that is worked out from one row `t` of the table. False when
// out of memory.
typedef bool derive_function(const struct table *table, struct summary *summary);
void summary_add(struct summary *summary, const char *name, enum rollup rollup, const char *sql,
                 int sql_length);

// Adds the records of temp.going to the tables hourly_QMST, daily_QMST and so on, which it creates
// as needed. The caller holds the transaction, and then removes the records.
bool summarise_going(sqlite3 *db, derive_function *derive, struct error *error);

// Gives the summaries that exist any column that they lack. It is NULL in their rows.
bool summaries_complete(sqlite3 *db, derive_function *derive, struct error *error);
