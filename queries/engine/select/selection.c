#include "queries/engine/select/selection.h"

const char *const dimension_names[FILTER_COUNT] = {
    [DIMENSION_LPAR] = "lpar",
    [DIMENSION_QSG] = "qsg",
    [DIMENSION_QMGR] = "qmgr",
    [DIMENSION_QUEUE] = "queue",
    [DIMENSION_STRUCTURE] = "structure",
    [DIMENSION_CHANNEL] = "channel",
    [DIMENSION_APPLICATION] = "application",
    [DIMENSION_POOL] = "pool",
    [DIMENSION_PAGESET] = "pageset",
    [DIMENSION_OPEN_NAME] = "open-name",
    [DIMENSION_USER] = "user",
    [DIMENSION_CONNECTION] = "connection",
    [DIMENSION_SERVICE] = "service",
};

bool bucket_is_aligned(struct bucket bucket, int minutes)
{
    return bucket.grain != GRAIN_INTERVAL && bucket.minutes % minutes == 0;
}

bool selection_is_aligned(const struct selection *selection, int minutes)
{
    const int64_t slot = minutes * MINUTE_US;
    return !selection->has_at && bucket_is_aligned(selection->by, minutes) &&
           bucket_is_aligned(selection->reads, minutes) &&
           (!selection->has_from || selection->from % slot == 0) &&
           (!selection->has_to || selection->to % slot == 0) &&
           selection->shift.start % minutes == 0 && selection->shift.minutes % minutes == 0;
}

bool selection_folds_dynamic(const struct selection *selection)
{
    for (size_t i = 0; i < selection->fold_count; i++)
        if (strcmp(selection->folds[i], FOLD_DYNAMIC) == 0)
            return true;
    return false;
}

struct selection selection_of_systems(const struct selection *selection)
{
    struct selection wider = *selection;
    wider.filter_count = 0;
    for (size_t i = 0; i < selection->filter_count; i++)
        if (selection->filters[i].dimension <= DIMENSION_QMGR)
            wider.filters[wider.filter_count++] = selection->filters[i];
    return wider;
}
