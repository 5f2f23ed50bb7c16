#include "cmd/report/compare_all.h"

#include "cmd/cli/message.h"
#include "cmd/report/all.h"
#include "cmd/report/results.h"
#include "cmd/why/telling.h"
#include "queries/engine/report/changes.h"
#include "queries/engine/report/compare.h"

#include <stdlib.h>

static const struct selection everything;

// The largest changes come first and are known last, so each comparison waits in a table.
struct outcome {
    struct library made; // The comparison, as a report.
    char *reason;        // Why there is none.
    bool is_refused;
};

static bool compare_one(sqlite3 *db, const struct compare_request *request, size_t index,
                        struct outcome *outcome, struct error *error)
{
    const struct report *report = &request->library.reports[index];
    struct selection selection = request->selection;
    keep_what_applies(&selection, report);
    const int64_t top = request->ordering.top ? request->ordering.top : MOST_ROWS_AMONG_MANY + 1;
    if (report->column_count > 0 && !report_column(report, "period")) {
        outcome->reason = sqlite3_mprintf("left out: it lists single records or events");
        return outcome->reason || fail_memory(error);
    }
    if (!sql_run(db, "DROP TABLE IF EXISTS temp.compared", NO_PARAMETERS, error))
        return false;
    const struct report *comparison =
        comparison_make(db, report, &selection, request->windows, &outcome->made, error);
    if (comparison)
        return changes_keep(db, index, report, comparison, top, error);
    if (!error->is_usage)
        return false;
    outcome->is_refused = true;
    outcome->reason = sqlite3_mprintf("left out: %s", error->message);
    return outcome->reason || fail_memory(error);
}

// Finalises the statement.
static bool write_sheet(sqlite3_stmt *statement, const struct report *columns,
                        const struct report *heading, const char *if_empty, struct output *output,
                        struct error *error)
{
    struct results results = {0};
    bool ok =
        statement && results_describe(&results, statement, heading->file.name, columns, error);
    results.sheet.title = heading->file.question;
    results.sheet.subject = heading->subject;
    ok = ok && results_write(&results, statement, output, error) &&
         output_end(output, results.row_count == 0 ? if_empty : NULL, error);
    results_free(&results);
    sqlite3_finalize(statement);
    return ok;
}

static bool write_largest(sqlite3 *db, struct output *output, struct error *error)
{
    struct library made = {0};
    const struct report *largest = changes_report(&made, error);
    const bool ok =
        largest &&
        write_sheet(report_prepare(db, largest, &everything, &(struct ordering){0}, error), largest,
                    largest, "no change was found in what the windows hold", output, error);
    library_free(&made);
    return ok;
}

static bool write_outcome(sqlite3 *db, const struct report *report, size_t index,
                          const struct outcome *outcome, struct output *output, struct error *error)
{
    if (outcome->reason)
        return write_sheet(sql_prepare(db, "SELECT '' AS seen_in WHERE 0", NO_PARAMETERS, error),
                           NULL, report, outcome->reason, output, error);
    return write_sheet(changes_kept(db, index, error), outcome->made.reports, report,
                       "it has no rows in either window", output, error);
}

// That of the CPU time or, with no task records, of the calls. NULL if the filters suit neither.
static bool explain_change(sqlite3 *db, const struct compare_request *request,
                           struct explanation **explanation, struct error *error)
{
    static const char *const measures[] = {"cpu_us", "api.calls"};
    for (size_t i = 0; i < COUNT_OF(measures) && !*explanation; i++) {
        *explanation = explain(db, measures[i], &request->selection, request->windows, error);
        if (!*explanation && !error->is_usage)
            return false;
        if (*explanation && (*explanation)->outcome != EXPLAINED) {
            explanation_free(*explanation);
            *explanation = NULL;
        }
    }
    return true;
}

// A workbook has only this for the explanation's sentences.
static char *describe(const struct compare_request *request, const struct explanation *explanation)
{
    char stamps[4][STAMP_SIZE];
    for (size_t side = 0; side < 2; side++) {
        format_stamp(request->windows[side].from, stamps[2 * side]);
        format_stamp(request->windows[side].to, stamps[2 * side + 1]);
    }
    sqlite3_str *text = sqlite3_str_new(NULL);
    if (explanation)
        append_explanation(text, explanation);
    sqlite3_str_appendf(text, "Baseline from %s to %s; current from %s to %s%s.", stamps[0],
                        stamps[1], stamps[2], stamps[3], request->selection.utc ? ", in UTC" : "");
    append_choices(text, request->arguments);
    return sqlite3_str_finish(text);
}

static bool write_outcomes(sqlite3 *db, const struct compare_request *request,
                           const struct outcome *outcomes, struct error *error)
{
    struct explanation *explanation = NULL;
    if (!explain_change(db, request, &explanation, error))
        return false;
    const bool is_page = request->settings.format == FORMAT_HTML;
    char *description = describe(request, is_page ? NULL : explanation);
    struct output_settings settings = request->settings;
    settings.many_sheets = true;
    settings.title = "IBM MQ for z/OS: what changed";
    settings.description = description;
    struct output *output = output_open(&settings, error);
    bool ok = output &&
              (!explanation || !is_page || write_explanation(explanation, output, error)) &&
              write_largest(db, output, error) &&
              (!explanation || write_causes(explanation, output, error));
    explanation_free(explanation);
    for (size_t i = 0; ok && i < request->library.count; i++)
        ok = write_outcome(db, &request->library.reports[i], i, &outcomes[i], output, error);
    ok = output_close(output, ok, error);
    sqlite3_free(description);
    return ok;
}

bool compare_all(sqlite3 *db, const struct compare_request *request, struct error *error)
{
    const size_t count = request->library.count;
    struct outcome *outcomes = calloc(count + 1, sizeof *outcomes);
    if (!outcomes)
        return fail_memory(error);
    size_t written = 0;
    size_t left_out = 0;
    bool ok = changes_begin(db, error);
    for (size_t i = 0; ok && i < count; i++) {
        ok = compare_one(db, request, i, &outcomes[i], error);
        written += !outcomes[i].reason;
        left_out += outcomes[i].is_refused;
    }
    ok = ok && write_outcomes(db, request, outcomes, error);
    if (ok && request->settings.path)
        note("wrote %zu comparisons to %s", written, request->settings.path);
    if (ok && left_out > 0)
        warn("left out %zu that cannot answer for this selection; the file says why", left_out);
    for (size_t i = 0; i < count; i++) {
        library_free(&outcomes[i].made);
        sqlite3_free(outcomes[i].reason);
    }
    free(outcomes);
    return ok;
}
