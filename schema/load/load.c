#include "schema/load/load.h"

#include "schema/load/ledger.h"
#include "schema/load/store.h"
#include "schema/load/summarised.h"
#include "schema/sharing.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

struct loader {
    sqlite3 *db;
    const struct load_options *options;
    const struct load_listener *listener;
    struct load_result *result;
    struct decoder decoder;
    struct ledger ledger;
    struct duplicates duplicates;
    struct summarised summarised;
    struct store *store;
    char dump_name[512];
    bool had_news, is_abandoned;
};

static bool begin(struct loader *loader, struct error *error)
{
    *loader->result = (struct load_result){0};
    loader->ledger = (struct ledger){.db = loader->db};
    loader->summarised = (struct summarised){0};
    return sql_run(loader->db, "BEGIN IMMEDIATE", NO_PARAMETERS, error) &&
           summarised_open(&loader->summarised, loader->db, error) &&
           (loader->store = store_open(loader->db, &loader->decoder, error));
}

static void close_parts(struct loader *loader)
{
    store_close(loader->store);
    duplicates_close(&loader->duplicates);
    summarised_close(&loader->summarised);
    ledger_close(&loader->ledger);
    loader->store = NULL;
}

static bool start_over(struct loader *loader, struct error *error)
{
    close_parts(loader);
    sql_end(loader->db, false, error);
    return begin(loader, error);
}

static bool start_another_dump(struct loader *loader, struct error *error)
{
    return store_flush_records(loader->store, error) &&
           duplicates_restart(&loader->duplicates, loader->db, error);
}

static bool take_dump(struct loader *loader, const struct item *item, struct error *error)
{
    snprintf(loader->dump_name, sizeof loader->dump_name, "%s", item->name);
    if (!ledger_begin_dump(&loader->ledger, item->name, item->detail, error))
        return false;
    loader->result->last_dump_id = loader->ledger.dump_id;
    if (loader->result->first_dump_id == 0)
        loader->result->first_dump_id = loader->ledger.dump_id;
    return start_another_dump(loader, error);
}

static bool take_damage(struct loader *loader, const struct item *item, struct error *error)
{
    if (!loader->options->strict)
        return ledger_damage(&loader->ledger, item->offset, item->length, item->detail, error);
    error_set(error, "%s: damaged at byte %" PRIu64 ": %s", loader->dump_name, item->offset,
              item->detail);
    error_hint(error, "nothing of the file was kept; without --strict its sound records are");
    return false;
}

static bool take_new_record(struct loader *loader, const struct item *item, struct error *error)
{
    if (item->placement.suspicion && !ledger_note(&loader->ledger, &item->record,
                                                  "stored, but left out of reports, as its time "
                                                  "cannot be true; see 'smfq report suspects'",
                                                  error))
        return false;
    loader->ledger.tally.stored++;
    loader->had_news = true;
    int64_t id;
    if (!store_record(loader->store, item, loader->ledger.dump_id, &id, error))
        return false;
    duplicates_add(&loader->duplicates, &item->fingerprint, id);
    return loader->duplicates.recent_count < RECENT_RECORDS ||
           (store_flush_records(loader->store, error) &&
            duplicates_catch_up(&loader->duplicates, error));
}

static bool take_record(struct loader *loader, const struct item *item, struct error *error)
{
    const struct record *record = &item->record;
    if (!ledger_count(&loader->ledger, record, error))
        return false;
    // In files that were joined, each header starts another dump, which may overlap the last.
    if (record->type == DUMP_HEADER_TYPE && record->subtype == NO_SUBTYPE)
        return start_another_dump(loader, error);
    if (record->status != RECORD_DECODABLE)
        return true;

    int64_t id;
    if (!duplicates_find(&loader->duplicates, record, &item->fingerprint, &id, error))
        return false;
    if (id) {
        ledger_repeat(&loader->ledger, id);
        return true;
    }
    enum holding holding;
    int64_t day;
    if (!summarised_check(&loader->summarised, &loader->decoder, item, &holding, &day, error))
        return false;
    if (holding == NOT_HELD)
        return take_new_record(loader, item, error);
    if (holding == MAYBE_HELD)
        return ledger_unplaced(&loader->ledger, day, error);
    loader->ledger.tally.duplicates++;
    return ledger_note(&loader->ledger, record, "skipped, as summaries hold them", error);
}

static bool take_item(struct loader *loader, const struct item *item, struct error *error)
{
    switch (item->kind) {
    case ITEM_DUMP:
        return take_dump(loader, item, error);
    case ITEM_DAMAGE:
        return take_damage(loader, item, error);
    case ITEM_SKIPPED:
        loader->listener->skipped(loader->listener->context, item->name, item->detail);
        return true;
    case ITEM_FAILED:
        loader->listener->failed(loader->listener->context, item->name, item->detail);
        return true;
    case ITEM_RESTART:
        return start_over(loader, error);
    case ITEM_RECORD:
        break;
    }
    return take_record(loader, item, error);
}

static bool take_all(struct loader *loader, struct feed *feed, struct error *error)
{
    const struct load_listener *listener = loader->listener;
    struct batch batch = {0};
    while (feed_next(feed, loader->had_news, &batch)) {
        loader->had_news = false;
        for (const struct item *item = batch.items; item; item = item->next)
            if (!take_item(loader, item, error))
                return false;
        loader->result->bytes_read = batch.bytes_read;
        loader->is_abandoned = !listener->progress(listener->context, batch.bytes_read);
        if (loader->is_abandoned)
            return fail(error, "interrupted");
    }
    return true;
}

static bool load_in_transaction(struct loader *loader, const char *path, struct error *error)
{
    struct feed *feed = feed_start(path, &loader->options->input, &loader->decoder, error);
    if (!feed)
        return false;
    const bool ok = take_all(loader, feed, error);
    if (loader->is_abandoned) {
        sql_end(loader->db, false, error);
        loader->listener->abandoned(loader->listener->context);
    }
    return feed_finish(feed, ok, error) && ledger_end_dump(&loader->ledger, error) &&
           store_finish(loader->store, error);
}

bool load_file(sqlite3 *db, const char *path, const struct load_options *options,
               const struct load_listener *listener, struct load_result *result,
               struct error *error)
{
    *result = (struct load_result){0};
    struct loader *loader = calloc(1, sizeof *loader);
    if (!loader)
        return fail_memory(error);
    loader->db = db;
    loader->options = options;
    loader->listener = listener;
    loader->result = result;
    for (size_t i = 0; i < TABLE_COUNT; i++)
        row_plan_init(&loader->decoder.plans[i], tables[i]);

    const bool ok = codepage_init(&loader->decoder.codepage, options->ccsid, error) &&
                    begin(loader, error) && load_in_transaction(loader, path, error);
    close_parts(loader);
    free(loader);
    return sharing_end_growth(db, ok, error);
}
