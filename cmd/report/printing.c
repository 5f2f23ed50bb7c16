#include "cmd/report/printing.h"

#include "cmd/cli/message.h"
#include "cmd/report/accounts.h"
#include "cmd/report/crowd.h"

static bool write_report(sqlite3_stmt *statement, const struct report *report,
                         const struct selection *selection, struct output *output, char reason[512],
                         struct error *error)
{
    struct results results;
    struct crowd crowd = {sqlite3_db_handle(statement), report, .output = output};
    struct accounts accounts = {0};
    bool ok =
        results_of_report(&results, statement, report, selection, error) &&
        (!output_adds_up(output) || accounts_add(&accounts, crowd.db, report, selection, error));
    results.sheet.observed = account_for(&accounts, report);
    ok = ok && results_write(&results, statement, output, error) &&
         crowd_complete(&crowd, selection, &results, error) &&
         (results.row_count > 0 ||
          explain_empty_report(crowd.db, report, selection, reason, error)) &&
         output_end(output, *reason ? reason : NULL, error);
    accounts_free(&accounts);
    crowd_free(&crowd);
    results_free(&results);
    return ok;
}

bool print_report(sqlite3_stmt *statement, const struct report *report,
                  const struct selection *selection, const struct output_settings *settings,
                  struct error *error)
{
    char reason[512] = "";
    struct output *output = output_open(settings, error);
    const bool ok = output && write_report(statement, report, selection, output, reason, error);
    if (!output_close(output, ok, error))
        return false;
    const char *suggestion = sql_file_directive(&report->file, "suggest");
    if (*reason)
        note("%s is empty: %s", report->file.name, reason);
    else if (suggestion && settings->format == FORMAT_TABLE)
        note("%s", suggestion);
    return true;
}
