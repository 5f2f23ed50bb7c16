#include "schema/load/feed.h"

#include "schema/sharing.h"

#include <pthread.h>
#include <stdlib.h>
#include <time.h>

enum {
    BUFFER_COUNT = 6,
    BUFFER_FULL = 256 * 1024,       // Handed over at this size, small enough to stay in the cache.
    DECODE_LIMIT = 2 * BUFFER_FULL, // A record that decodes past this goes as bytes instead.
    BUFFER_SIZE = DECODE_LIMIT + 2 * ROW_SPACE_MAX,
    READER_STACK = 8 * 1024 * 1024, // Some systems give a thread very little by default.
    BUFFERS_BETWEEN_WRITES = 64,
    STALL_NS = 200 * 1000 * 1000,
};

struct buffer {
    struct item *first, **last;
    uint64_t bytes_read;
    bool wants_rows;
    char bytes[BUFFER_SIZE];
};

struct feed {
    const char *path;
    const struct input_options *options;
    const struct decoder *decoder;
    pthread_t thread;

    // The reader's own.
    struct buffer *filling;
    struct text_space space;
    uint64_t bytes_read;
    bool read_ok;
    struct error error;

    // The loader's own.
    bool is_holding, was_starved;

    pthread_mutex_t lock;
    pthread_cond_t changed;
    size_t filled, emptied; // Counts of buffers, which are used in turn.
    bool has_ended, must_stop;
    struct buffer buffers[BUFFER_COUNT];
};

static void start_buffer(struct feed *feed)
{
    feed->filling = &feed->buffers[feed->filled % BUFFER_COUNT];
    feed->filling->first = NULL;
    feed->filling->last = &feed->filling->first;
    feed->space.next = feed->filling->bytes;
}

static bool hand_over(struct feed *feed, bool is_last)
{
    feed->filling->bytes_read = feed->bytes_read;
    pthread_mutex_lock(&feed->lock);
    feed->filled += !feed->must_stop;
    feed->has_ended = is_last;
    pthread_cond_signal(&feed->changed);
    while (!is_last && feed->filled - feed->emptied == BUFFER_COUNT && !feed->must_stop)
        pthread_cond_wait(&feed->changed, &feed->lock);
    const bool goes_on = !is_last && !feed->must_stop;
    pthread_mutex_unlock(&feed->lock);
    if (goes_on && feed->filled % BUFFERS_BETWEEN_WRITES == 0)
        sharing_write_behind(); // Here, since this thread has the time.
    if (goes_on)
        start_buffer(feed);
    return goes_on;
}

static size_t used(const struct feed *feed)
{
    return (size_t)(feed->space.next - feed->filling->bytes);
}

static struct item *begin_item(struct feed *feed, enum item_kind kind)
{
    struct item *item = space_take(&feed->space, sizeof *item);
    *item = (struct item){.kind = kind};
    *feed->filling->last = item;
    feed->filling->last = &item->next;
    return item;
}

static bool end_item(struct feed *feed, struct error *error)
{
    return used(feed) < BUFFER_FULL || hand_over(feed, false) || fail(error, "stopped");
}

static const char *keep_text(struct feed *feed, const char *text)
{
    const size_t length = strnlen(text, RECORD_MAX_SIZE);
    char *copy = memcpy(space_take(&feed->space, length + 1), text, length);
    copy[length] = '\0';
    return copy;
}

static bool add_named(struct feed *feed, enum item_kind kind, const char *name, const char *detail,
                      struct error *error)
{
    if (used(feed) >= BUFFER_FULL) // The loader has stopped, and the last item could not say so.
        return fail(error, "stopped");
    struct item *item = begin_item(feed, kind);
    item->name = keep_text(feed, name);
    item->detail = keep_text(feed, detail);
    return end_item(feed, error);
}

static bool on_dump(void *context, const char *name, const char *form, struct error *error)
{
    return add_named(context, ITEM_DUMP, name, form, error);
}

static void on_skipped(void *context, const char *name, const char *reason)
{
    struct error ignored;
    add_named(context, ITEM_SKIPPED, name, reason, &ignored);
}

static void on_failed(void *context, const char *name, const char *reason)
{
    struct error ignored;
    add_named(context, ITEM_FAILED, name, reason, &ignored);
}

static bool on_restart(void *context, struct error *error)
{
    return add_named(context, ITEM_RESTART, "", "", error);
}

static bool on_damage(void *context, const struct damage *damage, struct error *error)
{
    struct item *item = begin_item(context, ITEM_DAMAGE);
    item->offset = damage->offset;
    item->length = damage->length;
    item->detail = keep_text(context, damage->reason);
    return end_item(context, error);
}

static bool decode(struct feed *feed, const struct record *record, struct item *item)
{
    char *start = feed->space.next;
    struct value *header = space_take(&feed->space, HEADER_COLUMN_COUNT * sizeof *header);
    header_read(record, &feed->space, header);
    struct row *rows = NULL;
    struct row **last = &rows;
    struct section section;
    for (struct section_cursor cursor = {0}; record_next_section(record, &cursor, &section);) {
        if (used(feed) > DECODE_LIMIT) {
            feed->space.next = start;
            return false;
        }
        *last =
            row_decode(&feed->decoder->plans[table_index(section.table)], &section, &feed->space);
        last = &(*last)->next;
    }
    item->header = header;
    item->rows = rows;
    return true;
}

static bool on_record(void *context, const struct record *record, uint64_t offset,
                      struct error *error)
{
    struct feed *feed = context;
    struct item *item = begin_item(feed, ITEM_RECORD);
    item->offset = offset;
    item->record = *record;
    item->record.bytes = (struct span){0};
    if (record->status != RECORD_DECODABLE)
        return end_item(feed, error);
    const struct time_claims claims = claims_of(record);
    item->fingerprint = fingerprint_of(record);
    item->placement = placement_of(&claims);
    if (!feed->filling->wants_rows || !decode(feed, record, item)) {
        uint8_t *copy = space_take(&feed->space, record->bytes.size);
        memcpy(copy + RDW_SIZE, record->bytes.data + RDW_SIZE, record->bytes.size - RDW_SIZE);
        item->record.bytes = (struct span){copy, record->bytes.size};
    }
    return end_item(feed, error);
}

static void on_progress(void *context, uint64_t bytes)
{
    ((struct feed *)context)->bytes_read = bytes;
}

static void *read_file(void *context)
{
    struct feed *feed = context;
    const struct input_sink sink = {
        .context = feed,
        .dump = on_dump,
        .record = on_record,
        .damage = on_damage,
        .progress = on_progress,
        .skipped = on_skipped,
        .failed = on_failed,
        .restart = on_restart,
    };
    start_buffer(feed);
    feed->read_ok = input_read(feed->path, feed->options, &sink, &feed->error);
    hand_over(feed, true);
    return NULL;
}

static void feed_free(struct feed *feed)
{
    pthread_cond_destroy(&feed->changed);
    pthread_mutex_destroy(&feed->lock);
    free(feed);
}

struct feed *feed_start(const char *path, const struct input_options *options,
                        const struct decoder *decoder, struct error *error)
{
    struct feed *feed = calloc(1, sizeof *feed);
    if (!feed) {
        error_set(error, "out of memory");
        return NULL;
    }
    feed->path = path;
    feed->options = options;
    feed->decoder = decoder;
    feed->space.codepage = &decoder->codepage;
    pthread_mutex_init(&feed->lock, NULL);
    pthread_cond_init(&feed->changed, NULL);

    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, READER_STACK);
    const int code = pthread_create(&feed->thread, &attributes, read_file, feed);
    pthread_attr_destroy(&attributes);
    if (code == 0)
        return feed;
    error_set(error, "cannot start a thread: %s", strerror(code));
    feed_free(feed);
    return NULL;
}

static void wait_a_little(struct feed *feed)
{
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_nsec += STALL_NS;
    until.tv_sec += until.tv_nsec / 1000000000;
    until.tv_nsec %= 1000000000;
    pthread_cond_timedwait(&feed->changed, &feed->lock, &until);
}

// When the reader is the slower thread, as it is on compressed input, the loader does the decoding.
bool feed_next(struct feed *feed, bool had_news, struct batch *batch)
{
    pthread_mutex_lock(&feed->lock);
    if (feed->is_holding) {
        feed->buffers[feed->emptied++ % BUFFER_COUNT].wants_rows = had_news && !feed->was_starved;
        // Waking the reader for each buffer would cost more than it saves.
        if (feed->filled - feed->emptied <= BUFFER_COUNT / 2)
            pthread_cond_signal(&feed->changed);
    }
    feed->was_starved = feed->filled == feed->emptied;
    if (feed->was_starved && !feed->has_ended)
        wait_a_little(feed);
    feed->is_holding = feed->filled > feed->emptied;
    const bool goes_on = feed->is_holding || !feed->has_ended;
    const struct buffer *buffer = &feed->buffers[feed->emptied % BUFFER_COUNT];
    pthread_mutex_unlock(&feed->lock);

    batch->items = feed->is_holding ? buffer->first : NULL;
    if (feed->is_holding)
        batch->bytes_read = buffer->bytes_read;
    return goes_on;
}

bool feed_finish(struct feed *feed, bool ok, struct error *error)
{
    pthread_mutex_lock(&feed->lock);
    feed->must_stop = true;
    pthread_cond_signal(&feed->changed);
    pthread_mutex_unlock(&feed->lock);
    pthread_join(feed->thread, NULL);
    if (ok && !feed->read_ok)
        *error = feed->error;
    ok = ok && feed->read_ok;
    feed_free(feed);
    return ok;
}
