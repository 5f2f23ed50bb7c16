// Reads, unpacks, hashes and decodes one file on a thread of its own, and hands the results over in
// batches, so that the loading thread has little to do but feed SQLite.
#pragma once

#include "parsers/input/input.h"
#include "schema/load/duplicates.h"
#include "schema/load/row.h"

enum item_kind {
    ITEM_DUMP,
    ITEM_RECORD,
    ITEM_DAMAGE,
    ITEM_SKIPPED, // A file or member that is no dump.
    ITEM_FAILED,  // A member that should be one.
    ITEM_RESTART, // The file is given again from its start.
};

struct item {
    enum item_kind kind;
    struct item *next;
    const char *name,
        *detail; // A dump's form, or the reason for damage or skipping, is the detail.
    uint64_t offset, length;

    // A decodable record comes either decoded, with `header` and `rows`, or with its bytes.
    struct record record;
    struct fingerprint fingerprint;
    struct placement placement;
    const struct value *header;
    const struct row *rows;
};

struct batch {
    const struct item *items;
    uint64_t bytes_read; // Of the file, so far.
};

struct decoder {
    struct codepage codepage;
    struct row_plan plans[TABLE_COUNT];
};

struct feed;

struct feed *feed_start(const char *path, const struct input_options *options,
                        const struct decoder *decoder, struct error *error);

// Gives the next batch, or false at the end. While input stalls the batches are empty, so that the
// caller can notice an interrupt. `had_news` says whether the batch before held a new record:
// decoding is wasted on duplicates.
bool feed_next(struct feed *feed, bool had_news, struct batch *batch);

// Stops and frees the feed. Gives false if `ok` was false, or with an error if reading failed.
bool feed_finish(struct feed *feed, bool ok, struct error *error);
