#include "queries/engine/select/emptiness.h"

#include "queries/engine/model/mention.h"
#include "queries/engine/select/source.h"
#include "queries/engine/select/statement.h"
#include "queries/engine/sql/sql_file.h"

#include <stdio.h>

static bool has_rows(sqlite3 *db, const struct source *source, const struct selection *selection,
                     bool *found, struct error *error)
{
    // A family's source has rows only where a count is not zero, so ask its table instead.
    char select[96];
    snprintf(select, sizeof select, "SELECT 1 FROM %s%s LIMIT 1",
             source->unpivots ? "selected_" : "",
             source->unpivots ? source->table->name : source->name);
    bool ok = true;
    struct selection any = *selection;
    any.warn = NULL;
    any.whole_records = any.needs_proof = false;
    sqlite3_stmt *statement = select_prepare(db, source->name, select, &any, error);
    if (!statement && error->needs_detail)
        return *found = true;
    *found = sql_next(statement, &ok, error);
    sqlite3_finalize(statement);
    return ok;
}

// A name that no record has is more likely a slip than the wrong time.
static bool blame_a_filter(sqlite3 *db, const struct source *source,
                           const struct selection *selection, struct emptiness *emptiness,
                           struct error *error)
{
    for (size_t i = 0; i < selection->filter_count; i++) {
        const struct filter filter = selection->filters[i];
        bool found;
        if (!has_rows(db, source, &(struct selection){.filter_count = 1, .filters = {filter}},
                      &found, error))
            return false;
        if (found)
            continue;
        snprintf(emptiness->reason, sizeof emptiness->reason,
                 "no %s record matches --%s '%s'; give a whole name, or use * as a wildcard",
                 table_trace(source->table) ? source->table->name : "SMF",
                 dimension_names[filter.dimension], filter.pattern);
        break;
    }
    return true;
}

static bool explain_absence(sqlite3 *db, const struct source *source,
                            const struct selection *selection, struct emptiness *emptiness,
                            struct error *error)
{
    const struct table *table = source->table;
    bool ok = true;
    char select[128];
    snprintf(select, sizeof select,
             "SELECT min(stamp), max(last_stamp) FROM selected_coverage WHERE TABLE_NAME %s '%s'",
             table == &coverage_table ? "<>" : "=", table->name);
    sqlite3_stmt *held = select_prepare(db, "coverage", select, &(struct selection){0}, error);
    if (sql_next(held, &ok, error) && *sql_text(held, 0)) {
        emptiness->kind = NOTHING_MATCHES;
        snprintf(emptiness->reason, sizeof emptiness->reason,
                 "no %s record matches the selection; the database has them from %s to %s",
                 table_trace(table) ? table->name : "SMF", sql_text(held, 0), sql_text(held, 1));
        ok = blame_a_filter(db, source, selection, emptiness, error);
    } else if (!*emptiness->reason && table_trace(table)) {
        snprintf(emptiness->reason, sizeof emptiness->reason,
                 "the database has no %s rows (SMF %s), which need %s: %s", table->name,
                 table_records(table).text, table_trace(table)->name, table_trace(table)->start);
    } else if (!*emptiness->reason) {
        snprintf(emptiness->reason, sizeof emptiness->reason, "the database has no records");
    }
    sqlite3_finalize(held);
    return ok;
}

bool explain_emptiness(sqlite3 *db, const char *select, const struct selection *selection,
                       struct emptiness *emptiness, struct error *error)
{
    char *names = names_with_bases(select);
    bool ok = names || fail_memory(error);
    bool found = false;
    struct source source;
    *emptiness = (struct emptiness){.kind = NO_RECORDS};
    for (size_t position = 0; ok && !found && source_next(names, &position, &source);)
        if (!source.is_unfiltered && !source.is_of_suspects &&
            !source_unfilterable(&source, selection))
            ok = has_rows(db, &source, selection, &found, error) &&
                 (found || explain_absence(db, &source, selection, emptiness, error));
    if (found || !*emptiness->reason)
        *emptiness = (struct emptiness){.kind = HAS_DATA};
    sqlite3_free(names);
    return ok;
}
