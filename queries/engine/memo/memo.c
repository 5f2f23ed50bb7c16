#include "queries/engine/memo/memo.h"

#include "parsers/base/array.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

enum {
    MOST_BYTES = 40 << 20,
    MOST_FRAMES = 512,
    ROWS_BETWEEN_CHECKS = 4096,
};

struct kept {
    struct vector column;
    char *name;
    const char *affinity;
    struct kept *next;
};

// The columns of one set of rows.
struct frame {
    char *key;
    struct kept *times, *kept;
    bool is_full;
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
        kept_free(frame->times);
        kept_free(frame->kept);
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
    const struct kept *kept = frame->kept;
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

// The times come first.
static struct kept *start_columns(const struct memo_request *request, sqlite3_stmt *rows)
{
    struct kept *first = calloc(1, sizeof *first);
    struct kept *last = first;
    int place = 1;
    for (size_t i = 0; last && i < request->count; i++) {
        if (request->columns[i].kept)
            continue;
        const char *type = sqlite3_column_decltype(rows, place++);
        last = last->next = calloc(1, sizeof *last);
        if (last && type)
            last->affinity = *type == 'T' ? "TEXT" : *type == 'I' ? "INTEGER" : NULL;
        if (last && !(last->name = sqlite3_mprintf("%s", request->columns[i].name)))
            last = NULL;
    }
    if (!last)
        kept_free(first);
    return last ? first : NULL;
}

static size_t bytes_of(const struct kept *kept)
{
    size_t bytes = 0;
    for (; kept; kept = kept->next)
        bytes += vector_bytes(&kept->column);
    return bytes;
}

static bool fill(const struct memo *memo, struct kept *columns, sqlite3_stmt *rows, bool *fits,
                 struct error *error)
{
    bool ok = true;
    for (size_t row = 0; *fits && sql_next(rows, &ok, error); row++) {
        int place = 0;
        for (struct kept *at = columns; *fits && at; at = at->next)
            *fits = vector_add(&at->column, sql_column(rows, place++));
        *fits &= row % ROWS_BETWEEN_CHECKS != 0 || memo->bytes + bytes_of(columns) <= MOST_BYTES;
    }
    *fits &= ok;
    return ok;
}

// Columns that are read later have to be of the same rows, which their times show.
static bool adopt(struct memo *memo, struct frame *frame, struct kept *columns)
{
    const struct vector *times = &columns->column;
    const struct vector *known = frame->times ? &frame->times->column : times;
    if (known->count != times->count || known->width != times->width ||
        (times->count && memcmp(known->cells, times->cells, times->count * times->width) != 0)) {
        kept_free(columns);
        return false;
    }
    for (struct kept *at = columns->next, *next; at; at = next) {
        next = at->next;
        at->next = NULL;
        vector_finish(&at->column);
        if (find_column(frame, at->name)) {
            kept_free(at);
            continue;
        }
        memo->bytes += bytes_of(at);
        at->next = frame->kept;
        frame->kept = at;
    }
    columns->next = NULL;
    if (frame->times) {
        kept_free(columns);
    } else {
        memo->bytes += bytes_of(columns);
        frame->times = columns;
    }
    return true;
}

// The caller has the lock. It is let go meanwhile, so that both threads can load columns.
static bool load(struct memo *memo, struct frame *frame, struct memo_request *request, bool *fits,
                 struct error *error)
{
    pthread_mutex_unlock(&memo->lock);
    sqlite3_stmt *rows = request->prepare(request, error);
    struct kept *columns = rows ? start_columns(request, rows) : NULL;
    *fits = columns;
    const bool ok = rows && (!columns || fill(memo, columns, rows, fits, error));
    sqlite3_finalize(rows);
    pthread_mutex_lock(&memo->lock);
    if (!*fits)
        kept_free(columns);
    *fits = *fits && adopt(memo, frame, columns) && find_columns(frame, request);
    frame->is_full |= !*fits;
    return ok;
}

static int add_grouping(struct memo *memo, const struct frame *frame,
                        const struct memo_request *request)
{
    struct grouping *grouping = malloc(sizeof *grouping + request->count * sizeof(struct grouped));
    if (!grouping)
        return 0;
    *grouping = (struct grouping){&frame->times->column, request->count};
    for (size_t i = 0; i < request->count; i++)
        grouping->columns[i] = (struct grouped){request->columns[i].kept, request->columns[i].way};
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
    bool fits = find_columns(frame, request) && frame->times;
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
