#include "queries/engine/history/derived.h"

#include "queries/engine/select/source_columns.h"

bool add_derived_columns(const struct table *table, struct summary *summary)
{
    struct source_columns *columns = source_columns_of(&(struct source){.table = table});
    for (size_t i = 0; columns && i < columns->count; i++) {
        const struct source_column *column = &columns->at[i];
        if (column->origin == ORIGIN_DERIVED)
            summary_add(summary, column->name, column->rollup, column->sql, column->sql_length);
    }
    const bool ok = columns;
    source_columns_free(columns);
    return ok;
}
