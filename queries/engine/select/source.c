#include "queries/engine/select/source.h"

#include "queries/engine/memo/memo.h"
#include "queries/engine/select/pattern.h"
#include "queries/engine/sql/sql_file.h"

#include <ctype.h>
#include <stdio.h>

// clang-format off
static const struct source special_sources[SPECIAL_SOURCE_COUNT] = {
    {"selected_queues", "Use of a queue by tasks of one kind", &wq_table, .kind = SOURCE_TOTALS},
    {"selected_tasks", "Work of tasks of one kind", &wtas_table, .kind = SOURCE_TOTALS},
    {"selected_queue_tasks", "The same as selected_tasks, but it takes the filters on queues too",
     &wtas_table, SOURCE_TOTALS, .follows_queues = true},
    {"selected_coverage", "Records that fed a table, for one queue manager and interval",
     &coverage_table, .kind = SOURCE_TOTALS},
    {"selected_suspects", "A record whose time cannot be true, and a table that it fed",
     &coverage_table, SOURCE_TOTALS, .is_of_suspects = true},
    {"selected_queue_cf_calls", "Kind of CF request in a row of selected_queues",
     &wq_table, SOURCE_TOTALS, .unpivots = PACK_CF},
    {"selected_task_cf_calls", "Kind of CF request in a row of selected_tasks",
     &wtas_table, SOURCE_TOTALS, PACK_CF, .follows_queues = true},
    {"selected_task_latches", "Class of latch that was waited for in a row of selected_tasks",
     &wtas_table, SOURCE_TOTALS, PACK_LATCHES, .follows_queues = true},
    {"selected_wq_cf_calls", "Kind of CF request in a row of WQ",
     &wq_table, SOURCE_ROWS, .unpivots = PACK_CF},
    {"selected_wtas_cf_calls", "Kind of CF request in a row of WTAS",
     &wtas_table, SOURCE_ROWS, PACK_CF, .follows_queues = true},
    {"selected_wtas_latches", "Class of latch that was waited for in a row of WTAS",
     &wtas_table, SOURCE_ROWS, PACK_LATCHES, .follows_queues = true},
    {"every_wtas", "Every row of WTAS, whatever the filters, for joining by TASK_ID",
     &wtas_table, SOURCE_ROWS, .is_unfiltered = true},
    {"every_wq", "Every row of WQ, whatever the filters, for joining by ROW_ID",
     &wq_table, SOURCE_ROWS, .is_unfiltered = true},
};
// clang-format on

struct source source_at(size_t position)
{
    if (position < SPECIAL_SOURCE_COUNT)
        return special_sources[position];
    position -= SPECIAL_SOURCE_COUNT;
    struct source source = {
        .table = tables[position % TABLE_COUNT],
        .kind = position < TABLE_COUNT ? SOURCE_ROWS : SOURCE_PLAIN,
    };
    source.follows_queues =
        source.kind == SOURCE_ROWS && (source.table == &wtas_table || source.table == &wtid_table);
    snprintf(source.name, sizeof source.name, "%s%s", source.kind == SOURCE_ROWS ? "selected_" : "",
             source.table->name);
    for (char *at = source.name; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return source;
}

bool source_next(const char *names, size_t *position, struct source *source)
{
    while (*position < SOURCE_COUNT) {
        *source = source_at((*position)++);
        if (sql_uses(names, source->name))
            return true;
    }
    return false;
}

static const struct field *own_dimension_field(const struct table *table, enum dimension dimension)
{
    for (size_t i = 0; i < table->field_count; i++)
        if (table->fields[i].dimension == dimension)
            return &table->fields[i];
    return NULL;
}

const struct field *dimension_field(const struct table *table, enum dimension dimension)
{
    const struct field *field = own_dimension_field(table, dimension);
    return field || !table_is_of_tasks(table) ? field : own_dimension_field(&wtid_table, dimension);
}

bool table_has_dimension(const struct table *table, enum dimension dimension)
{
    if (dimension == DIMENSION_SERVICE)
        return table_is_of_tasks(table);
    return dimension <= DIMENSION_QMGR || dimension_field(table, dimension);
}

enum dimension unfilterable_dimension(const struct table *table, const struct selection *selection)
{
    for (size_t i = 0; i < selection->filter_count; i++)
        if (!table_has_dimension(table, selection->filters[i].dimension))
            return selection->filters[i].dimension;
    return DIMENSION_NONE;
}

enum dimension source_unfilterable(const struct source *source, const struct selection *selection)
{
    if (source->is_unfiltered)
        return DIMENSION_NONE;
    return unfilterable_dimension(source->follows_queues ? &wq_table : source->table, selection);
}

bool source_filters_by_queues(const struct source *source, const struct selection *selection)
{
    return source->follows_queues && unfilterable_dimension(source->table, selection);
}

const struct table *covering_table(const struct table *table)
{
    return table_is_of_tasks(table) ? &wtid_table : table;
}

static void bind_owned(sqlite3_stmt *statement, const char *name, char *text)
{
    sqlite3_bind_text(statement, sqlite3_bind_parameter_index(statement, name), text, -1,
                      sqlite3_free);
}

void bind_moment(sqlite3_stmt *statement, const char *name, int64_t moment)
{
    char stamp[STAMP_SIZE];
    format_stamp(moment, stamp);
    bind_owned(statement, name, sqlite3_mprintf("%s", stamp));
}

void selection_bind(sqlite3_stmt *statement, const struct selection *selection)
{
    char name[32];
    sqlite3_bind_pointer(statement, sqlite3_bind_parameter_index(statement, ":memo"),
                         selection->memo, MEMO_POINTER, NULL);
    sqlite3_bind_text(statement, sqlite3_bind_parameter_index(statement, ":only"),
                      selection->only.values, -1, SQLITE_TRANSIENT);
    bind_moment(statement, ":from", selection->from);
    bind_moment(statement, ":to", selection->to);
    for (size_t i = 0; i < selection->filter_count; i++) {
        snprintf(name, sizeof name, ":filter%zu", i);
        bind_owned(statement, name, pattern_glob(selection->filters[i].pattern));
    }
    for (size_t i = 0; i < selection->fold_count; i++) {
        const char *fold = selection->folds[i];
        char *label = sqlite3_mprintf("%s%s", fold, strchr(fold, '*') ? "" : "*");
        snprintf(name, sizeof name, ":fold%zu", i);
        bind_owned(statement, name, label ? pattern_glob(label) : NULL);
        snprintf(name, sizeof name, ":folded%zu", i);
        bind_owned(statement, name, label);
    }
}
