#include "queries/engine/check/shortfall.h"

#include "parsers/base/span.h"
#include "parsers/records/tables.h"
#include "queries/engine/check/request.h"
#include "queries/engine/check/rule_functions.h"
#include "queries/engine/memo/memo.h"

static bool reads_tasks(const char *select)
{
    const struct trace *needed[TRACE_COUNT];
    for (size_t i = select_traces(select, needed, COUNT_OF(needed)); i-- > 0;)
        if (needed[i] == table_trace(&wq_table))
            return true;
    return false;
}

// The rule's rows as one: the worst hour, and how many queue managers fall short.
static char *worst_of(const struct select_request *request, const struct outline *outline,
                      struct error *error)
{
    (void)outline;
    char *select = sqlite3_mprintf(
        "SELECT printf('these figures are too low: on %%s at %%.16s, t%%s', qmgr, began,"
        " substr(evidence, 2)) || iif(count(DISTINCT qmgr) > 1, printf('; %%d queue managers fall"
        " short', count(DISTINCT qmgr)), '') || '; see ''smfq check --rule partial-accounting''',"
        " max(size)\nFROM (\n%s\n) GROUP BY ''",
        request->select);
    return select || fail_memory(error) ? select : NULL;
}

void warn_of_partial_accounting(sqlite3 *db, const char *select, const struct selection *selection)
{
    struct error error;
    int64_t horizon;
    if (!selection->warn || !reads_tasks(select) || !read_horizon(db, "detail", &horizon, &error) ||
        checked_window(selection).to <= horizon)
        return;
    struct selection systems = selection_of_systems(selection);
    systems.warn = NULL;
    if (!systems.has_at && checked_window(&systems).from < horizon) {
        systems.has_from = true;
        systems.from = horizon;
    }
    systems.memo = memo_open();
    struct rulebook rulebook = {0};
    if (rulebook_open(&rulebook, &error) && rulebook_close(&rulebook, &error) &&
        rule_functions_register(db, &error)) {
        const struct rule *rule = rulebook_find(&rulebook, "partial-accounting");
        const struct check_request request = {db, &rulebook, .selection = &systems};
        sqlite3_stmt *worst =
            rule_may_trip(&request, rule, NULL)
                ? rule_prepare_finished(&request, rule, rule->file.body, worst_of, NULL, &error)
                : NULL;
        if (worst && sqlite3_step(worst) == SQLITE_ROW)
            selection->warn(sql_text(worst, 0));
        sqlite3_finalize(worst);
    }
    rulebook_free(&rulebook);
    memo_close(systems.memo);
}
