#include "queries/engine/report/compare.h"
#include "cmd/cli/connection.h"
#include "cmd/cli/message.h"
#include "cmd/cli/selecting.h"
#include "cmd/report/compare_all.h"
#include "cmd/report/library.h"
#include "cmd/report/measuring.h"
#include "cmd/report/printing.h"
#include "queries/engine/report/sides.h"
#include "queries/engine/select/emptiness.h"

static const char *const window_names[2] = {"baseline", "current"};

static bool check_usage(const struct arguments *arguments, enum format format, struct error *error)
{
    const bool is_all = argument(arguments, "all");
    if (!check_measuring(arguments, error))
        return false;
    if (is_all == (arguments->operand_count > 0 || argument(arguments, "measure")))
        return fail_usage(error, "compare needs either the name of a report, --measure or --all");
    if (is_all && argument(arguments, "sort"))
        return fail_usage(error, "--sort is for one report, not for --all");
    return !is_all || format == FORMAT_XLSX || format == FORMAT_HTML ||
           fail_usage(error,
                      "--all writes a workbook or a page: give -o FILE.xlsx or -o FILE.html");
}

static bool read_request(const struct arguments *arguments, struct compare_request *request,
                         struct error *error)
{
    if (!library_from(arguments, &request->library, error) ||
        !selection_from(arguments, &request->selection, error) ||
        !ordering_from(arguments, &request->ordering, error) ||
        !output_settings_from(arguments, &request->settings, error) ||
        !check_usage(arguments, request->settings.format, error))
        return false;
    for (int side = 0; side < 2; side++) {
        const char *text = argument(arguments, window_names[side]);
        if (!text)
            return fail_usage(error, "compare needs --baseline FROM..TO and --current FROM..TO");
        if (!window_parse(text, request->selection.utc, &request->windows[side], error))
            return false;
    }
    return true;
}

static bool say_what_is_covered(sqlite3 *db, const struct report *report,
                                const struct selection *selection, const char *name,
                                struct error *error)
{
    int64_t secs;
    if (!longest_covered(db, report, selection, &secs, error))
        return false;
    const double hours = (double)(selection->to - selection->from) / HOUR_US;
    const double covered = (double)secs / 3600;
    // An interval that straddles the window's edge counts whole.
    if (covered > hours)
        note("the intervals of the %s window cover %.4g hours; rates are over that time", name,
             covered);
    else
        note("the %s window has data for %.4g of its %.4g hours; rates are over that time", name,
             covered, hours);
    return true;
}

// A window with no data makes everything look new or gone, so say when that is why.
static bool explain_windows(sqlite3 *db, const struct compare_request *request,
                            const struct report *report, struct error *error)
{
    for (int side = 0; side < 2; side++) {
        struct selection selection = request->selection;
        struct emptiness emptiness;
        selection_limit(&selection, request->windows[side]);
        if (!report)
            selection = selection_of_systems(&selection);
        if (!explain_emptiness(db, report ? report->file.body : "selected_coverage", &selection,
                               &emptiness, error))
            return false;
        if (emptiness.kind != HAS_DATA)
            warn("the %s window is empty: %s", window_names[side], emptiness.reason);
        else if (!say_what_is_covered(db, report, &selection, window_names[side], error))
            return false;
    }
    return true;
}

static bool write_comparison(sqlite3 *db, const struct compare_request *request,
                             const struct report *report, struct error *error)
{
    static const struct selection everything;
    struct library made = {0};
    const struct report *comparison =
        comparison_make(db, report, &request->selection, request->windows, &made, error);
    sqlite3_stmt *statement =
        comparison ? report_prepare(db, comparison, &everything, &request->ordering, error) : NULL;
    if (statement)
        report_show_chosen(comparison, &request->ordering);
    const bool ok =
        statement && print_report(statement, comparison, &everything, &request->settings, error);
    sqlite3_finalize(statement);
    library_free(&made);
    return ok;
}

static enum exit_code run_compare(const struct arguments *arguments)
{
    struct error error;
    struct compare_request request = {.arguments = arguments};
    const struct report *report = NULL; // For all of them.
    bool ok = read_request(arguments, &request, &error);
    if (ok && arguments->operand_count > 0) {
        report = library_choose(&request.library, arguments->operands[0], &error);
        ok = report;
    }
    sqlite3 *db = ok ? connect_to_read(arguments, &error) : NULL;
    ok = db && selection_settle(db, &request.selection, &error);
    if (ok && argument(arguments, "measure")) {
        report = measuring_report(db, arguments, &request.selection, &request.library, &error);
        ok = report;
    }
    ok = ok &&
         (report ? write_comparison(db, &request, report, &error)
                 : compare_all(db, &request, &error)) &&
         explain_windows(db, &request, report, &error);
    sqlite3_close(db);
    library_free(&request.library);
    return ok ? EXIT_DONE : exit_with(&error);
}

static const struct option_spec compare_options[] = {
    {"baseline", 0, "FROM..TO", "The good window; a date alone is that day"},
    {"current", 0, "FROM..TO", "The window in question"},
    {"all", 0, NULL, "Every report, in a workbook or page that starts with the largest changes"},
    {0},
};

const struct command compare_command = {
    .name = "compare",
    .operands = "[NAME]",
    .summary = "A report over two windows, side by side, largest change first",
    .details = "Counts become rates over the time that has data, so the windows need not be\n"
               "alike. Each comes with its ratio and its change in share of the total. Column\n"
               "seen_in marks what only one window has. FROM is inclusive and TO exclusive.\n",
    .examples = "smfq compare cf-gets --baseline 2025-03-03 --current 2025-03-04 --per qsg\n"
                "smfq compare log --baseline 2025-03-01..2025-03-04 --current yesterday..today\n"
                "smfq compare --all --baseline 2025-03-03 --current 2025-03-04 -o changes.html\n",
    .options = {compare_options, measure_options, calendar_options, filter_options,
                grouping_options, output_options, library_options},
    .max_operands = 1,
    .run = run_compare,
};
