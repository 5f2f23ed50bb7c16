#include "queries/engine/memo/memo.h"

#include "parsers/base/array.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

enum {
    MOST_BYTES = 36 << 20,
    MOST_ROWS = 1 << 20, // Grouping takes 20 bytes for each.
    MOST_FRAMES = 512,
    ROWS_BETWEEN_CHECKS = 4096,
};

struct kept {
    struct vector column;
    char *name;
    const char *affinity;
    struct kept *next;
};

// Columns that are loaded later have to be of the same rows, in the same order.
struct batch {
    size_t row_count;
    uint64_t order; // A hash of the rows' ids.
    struct kept *kept;
};

// The columns of one set of rows.
struct frame {
    char *key;
    struct batch all;
    bool is_loaded, is_full;
    atomic_int answer; // For memo_has_rows(): 1 or -1, once it is known.
};

struct memo {
    pthread_mutex_t lock;
    atomic_size_t bytes;
    size_t frame_count;
    struct frame frames[MOST_FRAMES];
    struct grouping **groupings;
    size_t grouping_count, grouping_capacity;
};

struct memo *memo_open(void)
{
    struct memo *memo = calloc(1, sizeof *memo);
    if (memo)
        pthread_mutex_init(&memo->lock, NULL);
    return memo;
}

static void kept_free(struct kept *kept)
{
    for (struct kept *next; kept; kept = next) {
        next = kept->next;
        vector_free(&kept->column);
        sqlite3_free(kept->name);
        free(kept);
    }
}

void memo_close(struct memo *memo)
{
    if (!memo)
        return;
    for (struct frame *frame = memo->frames; frame < memo->frames + memo->frame_count; frame++) {
        kept_free(frame->all.kept);
        sqlite3_free(frame->key);
    }
    while (memo->grouping_count > 0)
        free(memo->groupings[--memo->grouping_count]);
    free(memo->groupings);
    pthread_mutex_destroy(&memo->lock);
    free(memo);
}

static struct frame *frame_of(struct memo *memo, const char *key)
{
    pthread_mutex_lock(&memo->lock);
    struct frame *frame = memo->frames;
    while (frame < memo->frames + memo->frame_count && strcmp(frame->key, key) != 0)
        frame++;
    if (frame == memo->frames + memo->frame_count) {
        if (memo->frame_count < MOST_FRAMES && (frame->key = sqlite3_mprintf("%s", key)))
            memo->frame_count++;
        else
            frame = NULL;
    }
    pthread_mutex_unlock(&memo->lock);
    return frame;
}

static const struct kept *find_column(const struct frame *frame, const char *name)
{
    const struct kept *kept = frame->all.kept;
    while (kept && strcmp(kept->name, name) != 0)
        kept = kept->next;
    return kept;
}

static bool find_columns(const struct frame *frame, struct memo_request *request)
{
    bool has_all = true;
    for (struct memo_column *at = request->columns; at < request->columns + request->count; at++) {
        const struct kept *kept = find_column(frame, at->name);
        at->kept = kept ? &kept->column : NULL;
        at->affinity = kept ? kept->affinity : NULL;
        has_all &= kept != NULL;
    }
    return has_all;
}

static bool start_columns(const struct memo_request *request, sqlite3_stmt *rows,
                          struct kept **next)
{
    int place = 1;
    for (size_t i = 0; i < request->count; i++) {
        if (request->columns[i].kept)
            continue;
        const char *type = sqlite3_column_decltype(rows, place++);
        struct kept *kept = *next = calloc(1, sizeof *kept);
        if (!kept || !(kept->name = sqlite3_mprintf("%s", request->columns[i].name)))
            return false;
        kept->affinity = !type ? NULL : *type == 'T' ? "TEXT" : *type == 'I' ? "INTEGER" : NULL;
        next = &kept->next;
    }
    return true;
}

static size_t bytes_of(const struct kept *kept)
{
    size_t bytes = 0;
    for (; kept; kept = kept->next)
        bytes += vector_bytes(&kept->column);
    return bytes;
}

static bool fill(const struct memo *memo, struct batch *batch, sqlite3_stmt *rows, bool *fits,
                 struct error *error)
{
    bool ok = true;
    while (*fits && sql_next(rows, &ok, error)) {
        batch->order = (batch->order + (uint64_t)sqlite3_column_int64(rows, 0)) * MEMO_MIXER;
        batch->order ^= batch->order >> 32;
        int place = 1;
        for (struct kept *at = batch->kept; *fits && at; at = at->next)
            *fits = vector_add(&at->column, sql_column(rows, place++));
        if (++batch->row_count % ROWS_BETWEEN_CHECKS == 0)
            *fits &=
                memo->bytes + bytes_of(batch->kept) <= MOST_BYTES && batch->row_count < MOST_ROWS;
    }
    *fits &= ok;
    return ok;
}

static bool adopt(struct memo *memo, struct frame *frame, struct batch *batch)
{
    if (frame->is_loaded &&
        (frame->all.row_count != batch->row_count || frame->all.order != batch->order))
        return false;
    frame->is_loaded = true;
    frame->all.row_count = batch->row_count;
    frame->all.order = batch->order;
    for (struct kept *at; (at = batch->kept);) {
        batch->kept = at->next;
        at->next = NULL;
        vector_finish(&at->column);
        if (find_column(frame, at->name)) {
            kept_free(at);
            continue;
        }
        memo->bytes += bytes_of(at);
        at->next = frame->all.kept;
        frame->all.kept = at;
    }
    return true;
}

// The caller has the lock. It is let go meanwhile, so that both threads can load columns.
static bool load(struct memo *memo, struct frame *frame, struct memo_request *request, bool *fits,
                 struct error *error)
{
    pthread_mutex_unlock(&memo->lock);
    sqlite3_stmt *rows = request->prepare(request, error);
    struct batch batch = {0};
    *fits = rows && start_columns(request, rows, &batch.kept);
    const bool ok = rows && fill(memo, &batch, rows, fits, error);
    sqlite3_finalize(rows);
    pthread_mutex_lock(&memo->lock);
    *fits = *fits && adopt(memo, frame, &batch) && find_columns(frame, request);
    kept_free(batch.kept);
    frame->is_full |= !*fits;
    return ok;
}

static int add_grouping(struct memo *memo, const struct frame *frame,
                        const struct memo_request *request)
{
    struct grouping *grouping = malloc(sizeof *grouping + request->count * sizeof(struct grouped));
    if (!grouping)
        return 0;
    *grouping = (struct grouping){NULL, frame->all.row_count, request->count};
    for (size_t i = 0; i < request->count; i++) {
        grouping->columns[i] = (struct grouped){request->columns[i].kept, request->columns[i].way};
        grouping->times =
            request->columns[i].way == MEMO_TIME ? request->columns[i].kept : grouping->times;
    }
    const bool has_room =
        ARRAY_RESERVE(memo->groupings, memo->grouping_capacity, memo->grouping_count + 1);
    if (has_room)
        memo->groupings[memo->grouping_count++] = grouping;
    else
        free(grouping);
    return has_room ? (int)memo->grouping_count : 0;
}

bool memo_group(struct memo *memo, struct memo_request *request, int *number, struct error *error)
{
    struct frame *frame = frame_of(memo, request->key);
    *number = 0;
    if (!frame)
        return true;
    pthread_mutex_lock(&memo->lock);
    bool fits = find_columns(frame, request) && frame->is_loaded;
    const bool ok = fits || frame->is_full || load(memo, frame, request, &fits, error);
    for (const struct memo_column *at = request->columns;
         fits && at < request->columns + request->count; at++)
        fits = at->way < MEMO_SAME || at->way > MEMO_LIST || at->kept->type == VALUE_TEXT ||
               at->kept->type == VALUE_NULL;
    if (fits)
        *number = add_grouping(memo, frame, request);
    pthread_mutex_unlock(&memo->lock);
    return ok;
}

bool memo_has_rows(struct memo *memo, sqlite3_stmt *statement, bool *has_rows, struct error *error)
{
    char *key = memo ? sqlite3_expanded_sql(statement) : NULL;
    struct frame *frame = key ? frame_of(memo, key) : NULL;
    sqlite3_free(key);
    bool ok = true;
    const int known = frame ? frame->answer : 0;
    *has_rows = known ? known > 0 : sql_next(statement, &ok, error);
    if (frame && ok)
        frame->answer = *has_rows ? 1 : -1;
    return ok;
}

const struct grouping *memo_grouping(struct memo *memo, int64_t number)
{
    pthread_mutex_lock(&memo->lock);
    const struct grouping *grouping =
        number > 0 && (size_t)number <= memo->grouping_count ? memo->groupings[number - 1] : NULL;
    pthread_mutex_unlock(&memo->lock);
    return grouping;
}
