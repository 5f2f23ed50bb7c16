#include "queries/engine/check/causes/suspects.h"

#include "parsers/base/array.h"
#include "schema/sql.h"

#include <stdlib.h>

static int by_place(const void *left, const void *right)
{
    static const enum dimension order[] = {DIMENSION_QUEUE, DIMENSION_STRUCTURE, DIMENSION_QSG};
    const struct finding *one = *(const struct finding *const *)left;
    const struct finding *other = *(const struct finding *const *)right;
    for (size_t i = 0; i < sizeof order / sizeof *order; i++) {
        const int difference = strcmp(one->names[order[i]], other->names[order[i]]);
        if (difference)
            return difference;
    }
    return finding_is_shared(one)
               ? 0
               : strcmp(one->names[DIMENSION_QMGR], other->names[DIMENSION_QMGR]);
}

static int by_queue(const void *name, const void *item)
{
    return strcmp(name, (*(const struct finding *const *)item)->names[DIMENSION_QUEUE]);
}

static void has_suspect(sqlite3_context *context, int count, sqlite3_value **arguments)
{
    (void)count;
    const struct suspects *suspects = sqlite3_user_data(context);
    const char *queue = (const char *)sqlite3_value_text(arguments[0]);
    sqlite3_result_int(context, queue && bsearch(queue, suspects->items, suspects->count,
                                                 sizeof(struct finding *), by_queue) != NULL);
}

bool suspects_gather(struct suspects *suspects, sqlite3 *db, struct findings *findings,
                     bool (*is_wanted)(const struct finding *finding, const void *context),
                     const void *context, struct error *error)
{
    for (size_t i = 0; i < findings->count; i++) {
        struct finding *finding = &findings->items[i];
        if (!is_wanted(finding, context) || !*finding->names[DIMENSION_QUEUE] ||
            *finding->names[DIMENSION_APPLICATION])
            continue;
        if (suspects->count == suspects->capacity)
            suspects->items = array_grown(suspects->items, &suspects->capacity, suspects->count + 1,
                                          sizeof(struct finding *));
        if (suspects->count == suspects->capacity)
            return fail_memory(error);
        suspects->items[suspects->count++] = finding;
    }
    if (suspects->count == 0)
        return true;
    qsort(suspects->items, suspects->count, sizeof(struct finding *), by_place);
    return sqlite3_create_function(db, "has_suspect", 1, SQLITE_UTF8, suspects, has_suspect, NULL,
                                   NULL) == SQLITE_OK ||
           fail_sql(db, error);
}

void suspects_free(struct suspects *suspects, sqlite3 *db)
{
    if (suspects->count > 0)
        sqlite3_create_function(db, "has_suspect", 1, SQLITE_UTF8, NULL, NULL, NULL, NULL);
    free(suspects->items);
}

ptrdiff_t suspects_find(const struct suspects *suspects, const char *qsg, const char *qmgr,
                        const char *structure, const char *queue)
{
    const struct finding *place = &(struct finding){.names = {[DIMENSION_QSG] = qsg,
                                                              [DIMENSION_QMGR] = qmgr,
                                                              [DIMENSION_STRUCTURE] = structure,
                                                              [DIMENSION_QUEUE] = queue}};
    struct finding **found =
        bsearch(&place, suspects->items, suspects->count, sizeof(struct finding *), by_place);
    return found ? found - suspects->items : -1;
}
