// Stores new records: their rows, their totals and where they came from.
#pragma once

#include "schema/load/feed.h"

struct store;

// The caller holds a transaction from here to store_finish().
struct store *store_open(sqlite3 *db, const struct decoder *decoder, struct error *error);
bool store_record(struct store *store, const struct item *item, int64_t dump_id, int64_t *record_id,
                  struct error *error);

// Makes the table `records` complete, so that it can be searched for duplicates.
bool store_flush_records(struct store *store, struct error *error);

// Writes what is pending, and ties the new records to those around them.
bool store_finish(struct store *store, struct error *error);
void store_close(struct store *store);
