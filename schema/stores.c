#include "schema/stores.h"

#include <stdio.h>

struct store_name store_name(const struct table *table, enum store store)
{
    struct store_name name;
    struct shape shape;
    if (store_is_summary(store)) {
        snprintf(name.text, sizeof name.text, "%s_%s", store == STORE_HOURLY ? "hourly" : "daily",
                 table->name);
        return name;
    }
    (store == STORE_TOTALS ? shape_of_totals : shape_of_rows)(table, &shape);
    snprintf(name.text, sizeof name.text, "%s", shape.stored_name);
    return name;
}
