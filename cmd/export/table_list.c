#include "cmd/export/table_list.h"

#include "cmd/export/pieces.h"
#include "cmd/export/scripts.h"
#include "schema/structure.h"

static bool export_table(struct export_job *job, const struct table_list *list, struct keys keys[2],
                         size_t index, enum store store, struct error *error)
{
    struct exported_table table;
    struct exported_rows rows = {0};
    exported_table_of(tables[index], store, &table);
    if (list->wants[index] && !export_rows(job, keys, &table, &rows, error))
        return false;
    append_template(list->creating, job->form.engine->create_table, &job->form, &table, NULL);
    if (rows.count > 0)
        append_table_load(list->loading, &job->form, &table, &rows);
    list->counts->rows += rows.count;
    list->counts->tables += rows.count > 0;
    return true;
}

bool export_tables(struct export_job *job, const struct table_list *list, struct error *error)
{
    struct keys keys[2] = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < TABLE_COUNT; i++) {
        const bool has_summary =
            store_is_summary(list->summaries) &&
            database_has_table(job->connections.first, store_name(tables[i], list->summaries).text);
        ok = export_table(job, list, keys, i, STORE_ROWS, error) &&
             (!has_summary || export_table(job, list, keys, i, list->summaries, error));
    }
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        keys_close(&keys[i]);
    return ok;
}
